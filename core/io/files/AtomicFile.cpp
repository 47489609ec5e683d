#include "core/io/files/AtomicFile.h"

#include "core/base/Error.h"

#include <QDir>

namespace plateau {

AtomicFile::AtomicFile(const QString& path)
    : m_file(path)
{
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
    throw Error("Cannot write {}: {}. Nothing was changed. Choose a folder that exists, has room and may be "
                "written to.",
                QDir::toNativeSeparators(m_file.fileName()).toStdString(),
                m_file.errorString().toStdString());
}

} // namespace plateau
