#include "core/io/files/AtomicFile.h"

#include "core/base/Error.h"
#include "core/io/system/System.h"

#include <QDir>

#include <cerrno>
#include <system_error>

namespace plateau {

AtomicFile::AtomicFile(const QString& path)
    : m_file(path)
{
    // Projects, shares and backups are SQLite files, and no output is.
    if (QFile old(path);
        QFileInfo(path).isFile() && old.open(QIODevice::ReadOnly) && old.read(15) == "SQLite format 3")
        throw Error(
            "{} is a project, a backup or another database, which is never replaced. Choose another name.",
            QDir::toNativeSeparators(path).toStdString());
    if (!m_file.open(QIODevice::WriteOnly))
        fail();
}

void AtomicFile::write(std::string_view bytes)
{
    if (!bytes.empty() && m_file.write(bytes.data(), qint64(bytes.size())) != qint64(bytes.size()))
        fail();
}

void AtomicFile::commit()
{
    // On a full disk commit() alone reports success and leaves an empty file (QTBUG-132332).
    if (!m_file.flush() || !m_file.commit())
        fail();
}

void AtomicFile::fail() const
{
    // Qt has no message for a write that was cut short.
    const std::string cause = std::generic_category().message(errno == 0 ? ENOSPC : errno);
    if (isHeldOpen(m_file.fileName()))
        throw Error("{} is open in another program, such as Excel. Nothing was changed. Close it there, or "
                    "choose another name.",
                    QDir::toNativeSeparators(m_file.fileName()).toStdString());
    throw Error("Cannot write {}: {}. Nothing was changed. Choose a folder that exists, has room and may be "
                "written to.",
                QDir::toNativeSeparators(m_file.fileName()).toStdString(),
                m_file.error() == QFileDevice::NoError ||
                        m_file.errorString() == QIODevice::tr("Unknown error")
                    ? cause
                    : m_file.errorString().toStdString());
}

void writeFile(const QString& path, QByteArrayView bytes)
{
    AtomicFile file(path);
    file.write({bytes.data(), std::size_t(bytes.size())});
    file.commit();
}

} // namespace plateau
