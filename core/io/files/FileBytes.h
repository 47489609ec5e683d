#pragma once

#include "core/base/Progress.h"

#include <QByteArray>
#include <QFile>

#include <string>
#include <string_view>

namespace plateau {

/// A file's name as messages give it.
[[nodiscard]] std::string shownName(const QString& path);

/// The content of a file, mapped into memory; inflated if it is gzip, whatever its name.
class FileBytes
{
public:
    /// @throws Error if the file cannot be read, is damaged or inflates past the limit; Cancelled.
    explicit FileBytes(const QString& path, const Progress& progress = {});

    /// At most the first `count` bytes of the content, without loading the rest.
    /// @throws Error.
    [[nodiscard]] static std::string start(const QString& path, std::size_t count);

    [[nodiscard]] std::string_view view() const { return m_view; }

    /// Lets the system take back the memory behind the first `count` bytes. They stay readable.
    void release(std::size_t count) const;

private:
    QFile m_file;
    QByteArray m_owned;
    std::string_view m_view;
    bool m_isMapped = false;
};

} // namespace plateau
