#pragma once

#include <string>
#include <string_view>

namespace plateau {

/// The size of the byte order mark that `bytes` start with; 0 if there is none.
[[nodiscard]] std::size_t byteOrderMarkSize(std::string_view bytes);

/// The encoding that a byte order mark states, or UTF-16 or UTF-32 if ICU is sure of it; otherwise empty.
[[nodiscard]] std::string unicodeEncoding(std::string_view bytes);

/// ICU's guess at the encoding of text that is not UTF-8; empty if it has none.
[[nodiscard]] std::string guessEncoding(std::string_view sample);

/// The name under which an encoding is decoded and shown: "windows-1252" for "cp1252" or "Latin-1".
[[nodiscard]] std::string encodingName(std::string_view name);

struct Decoded
{
    std::string text; ///< UTF-8, up to the first byte that does not fit the encoding.
    bool isComplete = false;
};

/// @throws Error if the encoding is unknown.
[[nodiscard]] Decoded decodeBytes(std::string_view bytes, const std::string& encoding);

} // namespace plateau
