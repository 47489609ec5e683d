#pragma once

#include <string>
#include <string_view>

namespace plateau {

struct ByteOrderMark
{
    std::string_view encoding; ///< Empty if there is no mark.
    std::size_t size = 0;
};

[[nodiscard]] ByteOrderMark byteOrderMark(std::string_view bytes);

/// "utf-16le" or "utf-16be" if the zero bytes say so; otherwise empty.
[[nodiscard]] std::string_view unmarkedUtf16(std::string_view bytes);

/// The name under which an encoding is decoded and shown: "windows-1252" for "cp1252" or "Latin-1".
[[nodiscard]] std::string encodingName(std::string_view name);

struct Decoded
{
    std::string text; ///< UTF-8, up to the first byte that does not fit the encoding.
    bool isComplete = false;
};

/// @throws Error if the encoding is unknown.
[[nodiscard]] Decoded decodeBytes(std::string_view bytes, const std::string& encoding);

/// The likeliest legacy encoding of text that is not UTF-8.
[[nodiscard]] std::string guessEncoding(std::string_view bytes);

} // namespace plateau
