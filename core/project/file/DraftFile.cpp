#include "core/project/file/DraftFile.h"

#include "core/base/Error.h"

#include <QDateTime>
#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QUuid>

#ifdef Q_OS_UNIX
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace plateau {
namespace {

/// Of a file or a folder. Not every file system can flush a folder.
void flushToDisk([[maybe_unused]] const QString& path)
{
#ifdef Q_OS_UNIX
    const int descriptor = ::open(QFile::encodeName(path).constData(), O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) {
        ::fsync(descriptor);
        ::close(descriptor);
    }
#endif
}

} // namespace

void makeAsPrivateAs([[maybe_unused]] const QString& path, [[maybe_unused]] const QString& project)
{
#ifdef Q_OS_UNIX
    const QByteArray name = QFile::encodeName(path);
    struct stat wanted = {};
    struct stat present = {};
    if (::stat(QFile::encodeName(project).constData(), &wanted) != 0 ||
        ::lstat(name.constData(), &present) != 0 || S_ISLNK(present.st_mode))
        return;
    mode_t mode = (wanted.st_mode & (S_IRGRP | S_IWGRP | S_IROTH | S_IWOTH)) | S_IRUSR | S_IWUSR;
    // What the project grants its group must not go to another group.
    if (present.st_gid != wanted.st_gid && ::chown(name.constData(), uid_t(-1), wanted.st_gid) != 0)
        mode &= ~mode_t(S_IRWXG);
    // Whoever may read a folder may enter it.
    if (S_ISDIR(present.st_mode))
        mode |= (mode & (S_IRUSR | S_IRGRP | S_IROTH)) >> 2;
    ::chmod(name.constData(), mode);
#endif
}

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
