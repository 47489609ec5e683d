#pragma once

#include "core/io/Source.h"
#include "core/io/files/FileBytes.h"

#include <optional>
#include <string>
#include <string_view>

namespace plateau {

/// The length of the longest start of `bytes` that is valid UTF-8.
[[nodiscard]] std::size_t validUtf8Length(std::string_view bytes);

/// The line, from 1, on which the byte at `offset` stands. Takes time in proportion to `offset`.
[[nodiscard]] std::size_t lineAt(std::string_view text, std::size_t offset);

/// The start of a file for sniffing: without a byte order mark, and UTF-16 or UTF-32 turned into UTF-8.
[[nodiscard]] std::string sniffableText(std::string_view start);

/// A text file as valid UTF-8 without a byte order mark. A UTF-8 file is not copied.
///
/// The encoding is the user's choice, else the byte order mark's, else UTF-8 if every byte fits it, else
/// ICU's guess, of which the user is warned.
class TextFile
{
public:
    /// Reads `source.path`, sets `source.encoding` and adds to `source.warnings`.
    /// @throws Error if the file is not text in that encoding; Cancelled.
    TextFile(Source& source, const ReadOptions& options, const Progress& progress = {});

    [[nodiscard]] std::string_view text() const { return m_text; }

    /// Reports that the text up to `offset` has been read, and gives back its memory; it stays readable.
    /// Cheap enough to call for every row.
    /// @throws Cancelled.
    void reached(std::size_t offset, const Progress& progress);

private:
    std::optional<FileBytes> m_bytes;
    std::string m_converted;
    std::string_view m_text;
    std::size_t m_nextReport = 0;
};

} // namespace plateau
