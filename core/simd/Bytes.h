#pragma once

#include <span>
#include <string_view>

namespace plateau::simd {

/// The piece of `text` after `index` separators, up to the next; empty if it has too few.
[[nodiscard]] std::string_view partAt(std::string_view text, char separator, std::size_t index);

/// Fills `parts` with the first pieces of `text` between `separator`s, and with empty ones if it has too few.
void splitBytes(std::string_view text, char separator, std::span<std::string_view> parts);

/// @return how many bytes were replaced.
std::size_t replaceBytes(std::span<char> text, char from, char to);

/// Whether each byte is a digit, a minus sign, `point` or `separator`.
[[nodiscard]] bool hasOnlyFigures(std::string_view text, char point, char separator);

} // namespace plateau::simd
