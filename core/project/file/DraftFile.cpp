#include "core/project/file/DraftFile.h"

#include "core/base/Error.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QUuid>

#ifdef Q_OS_UNIX
#include <fcntl.h>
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

DraftFile::DraftFile(const QString& target)
    : m_target(target)
{
    checkFree();
    const QDir folder = QFileInfo(target).absoluteDir();
    if (!folder.exists())
        throw Error("Cannot make {}: the folder {} does not exist. Make it, or choose another.",
                    target.toStdString(), folder.path().toStdString());
    m_path = folder.filePath("plateau-" + QUuid::createUuid().toString(QUuid::Id128).left(12) + ".part");
}

DraftFile::~DraftFile()
{
    QFile::remove(m_path);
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
