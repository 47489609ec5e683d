#include "ui/session/BackupKeeper.h"

#include "core/base/Error.h"
#include "core/project/Backups.h"

#include <utility>

#include <QFileInfo>

namespace plateau {

BackupKeeper::BackupKeeper(QObject* parent)
    : QObject(parent)
{
    connect(&m_timer, &QTimer::timeout, this, &BackupKeeper::check);
    m_timer.start(30'000);
    connect(&m_job, &Job::failed, this, [this](const QString& message) {
        if (std::exchange(m_reported, message) != message)
            emit failed(message);
    });
}

void BackupKeeper::follow(const QString& path)
{
    if (path == m_path)
        return;
    m_job.abandonAndWait();
    if (!m_path.isEmpty() && QFileInfo::exists(m_path)) {
        // It takes no notice of a cancellation, so a program that ends meanwhile waits for it.
        const auto work = [left = m_path, since = m_eventsAtOpening](const Progress&) {
            backUpIfChanged(left, since);
        };
        const Job* parting = Job::start(this, work, [] {});
        ++m_partings;
        connect(parting, &Job::failed, this, &BackupKeeper::failed);
        connect(parting, &Job::finished, this, [this] { --m_partings; });
    }
    m_path = path;
    try {
        m_eventsAtOpening = path.isEmpty() ? 0 : logLengthOf(path);
    } catch (const Error&) {
        m_eventsAtOpening = 0;
    }
    m_reported.clear();
}

void BackupKeeper::check()
{
    if (m_path.isEmpty() || busy())
        return;
    const auto work = [path = m_path](const Progress& progress) { return backUpIfDue(path, progress.stop); };
    m_job.run(work, [this](bool made) {
        if (made)
            m_reported.clear();
    });
}

} // namespace plateau
