#include "core/project/file/DraftFile.h"

#include "core/base/Error.h"
#include "core/io/system/System.h"

#include <QDateTime>
#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QUuid>

namespace plateau {

DraftFile::DraftFile(const QString& target, const QString& project)
    : m_target(target)
{
    checkFree();
    const QDir folder = QFileInfo(target).absoluteDir();
    if (!folder.exists())
        throw Error("Cannot make {}: the folder {} does not exist. Make it, or choose another.",
                    target.toStdString(), folder.path().toStdString());
    // A process that is killed leaves its draft, with the data in it. No work pauses for a day.
    for (const QFileInfo& left :
         folder.entryInfoList({"plateau-" + QString(12, '?') + ".part"}, QDir::Files)) {
        if (left.lastModified().addDays(1) < QDateTime::currentDateTime())
            QFile::remove(left.filePath());
    }
    m_path = folder.filePath("plateau-" + QUuid::createUuid().toString(QUuid::Id128).left(12) + ".part");
    // If it cannot be made, whoever writes to it next is told why.
    if (!project.isEmpty() &&
        QFile(m_path).open(QIODevice::WriteOnly | QIODevice::NewOnly, QFile::ReadOwner | QFile::WriteOwner))
        makeAsPrivateAs(m_path, project);
}

DraftFile::~DraftFile()
{
    QFile::remove(m_path);
}

void DraftFile::copyBytes(const QString& source) const
{
    constexpr qint64 bytesAtATime = 1 << 20;
    QFile from(source);
    QFile to(m_path);
    bool isWhole = from.open(QIODevice::ReadOnly) && to.open(QIODevice::WriteOnly);
    while (isWhole && !from.atEnd())
        isWhole = to.write(from.read(bytesAtATime)) > 0;
    if (!isWhole || !to.flush() || to.size() != from.size())
        throw Error("Cannot copy {} to {}. Check that the folder can be written and has free space.",
                    source.toStdString(), QFileInfo(m_path).path().toStdString());
}

void DraftFile::flush() const
{
    flushToDisk(m_path);
}

void DraftFile::publish()
{
    checkFree();
    // SQLite would play the journal of a deleted project of this name back into the new one.
    QFile::remove(m_target + "-journal");
    QFile draft(m_path);
    if (!draft.rename(m_target))
        throw Error("Cannot make {}: {}. Choose another name or folder.", m_target.toStdString(),
                    draft.errorString().toStdString());
    // A new name survives a power cut only once its folder has been flushed.
    flushToDisk(QFileInfo(m_target).absolutePath());
}

void DraftFile::checkFree() const
{
    if (const QFileInfo file(m_target); file.exists() || file.isSymLink())
        throw Error("{} already exists, and a project never replaces a file. Choose another name.",
                    m_target.toStdString());
}

} // namespace plateau
