#pragma once

#include <QSaveFile>

#include <string_view>

namespace plateau {

/// A file that takes the place of `path` on commit(), whole or not at all. Writes are buffered.
class AtomicFile
{
public:
    /// @throws Error.
    explicit AtomicFile(const QString& path);

    /// @throws Error.
    void write(std::string_view bytes);

    /// @throws Error; an earlier file of that name is then as it was.
    void commit();

private:
    [[noreturn]] void fail() const;

    QSaveFile m_file;
};

/// Writes a whole AtomicFile. @throws Error.
void writeFile(const QString& path, QByteArrayView bytes);

} // namespace plateau
