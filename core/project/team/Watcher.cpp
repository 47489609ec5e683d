#include "core/project/team/Watcher.h"

#include "core/project/file/ProjectFile.h"
#include "core/project/file/Schema.h"

#include <QDateTime>
#include <QFile>
#include <QFileInfo>

namespace plateau {

Watcher::Watcher(QString path)
    : m_path(std::move(path))
{
}

bool Watcher::follow(const Progress& progress)
{
    constexpr qint64 headerBytes = 100;
    QFile file(m_path);
    QByteArray header = file.open(QIODevice::ReadOnly) ? file.read(headerBytes) : QByteArray();
    file.close();
    // With the write-ahead log that another client may have chosen, a commit leaves the header as it is.
    if (const QFileInfo log(QFileInfo(m_path).canonicalFilePath() + "-wal"); log.size() > 0)
        header += QByteArray::number(log.size()) + QByteArray::number(log.lastModified().toMSecsSinceEpoch());
    // A connection reads one kind of journal only.
    constexpr qsizetype formatOffset = 18;
    if (!header.isEmpty() && header.mid(formatOffset, 1) != m_header.mid(formatOffset, 1))
        m_pool.reset();
    const bool trains = m_pool && m_pool->roundDue() && !isOpenInWindow(m_path);
    // Reading and training take turns, so that neither holds the other up for long.
    m_hasJustRead = (header != m_header || header.isEmpty()) && !(trains && m_hasJustRead);
    if (m_hasJustRead) {
        read();
        m_header = header;
        return true;
    }
    if (!trains)
        return false;
    m_learner->catchUp(*m_pool, progress);
    return true;
}

void Watcher::read()
{
    // A synced folder replaces the file with each version, so it is opened anew.
    const std::unique_ptr<Database> database = watchProjectFile(m_path);
    if (!readMeta(*database, "stream").empty()) {
        m_pool.reset();
        m_stream = std::make_unique<StreamProject>(m_path, Opening::Watch);
        return;
    }
    m_stream.reset();
    const Revision features = m_pool ? m_pool->log().featuresSince() : 0;
    const bool continues = m_pool && m_pool->follows(*database);
    if (continues)
        m_pool->refresh();
    else
        m_pool = std::make_unique<Project>(m_path, Opening::Watch);
    if (!continues || m_pool->log().featuresSince() != features)
        m_learner = std::make_unique<Learner>();
}

} // namespace plateau
