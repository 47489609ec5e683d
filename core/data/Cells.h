#pragma once

#include <charconv>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>

namespace plateau {

/// The cell without the white space around it.
[[nodiscard]] std::string_view trimmed(std::string_view cell);

[[nodiscard]] constexpr char asciiLower(char c)
{
    return c >= 'A' && c <= 'Z' ? char(c + 'a' - 'A') : c;
}

[[nodiscard]] std::string asciiLower(std::string_view text);

/// Takes the text up to the next `separator`, or else all of it, off `rest`. The separator is dropped.
std::string_view takeUntil(std::string_view& rest, char separator);

/// The finite number that is all of `text`, as std::from_chars reads it.
template <typename Number>
[[nodiscard]] std::optional<Number> exactNumber(std::string_view text)
{
    Number value{};
    const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (fault != std::errc() || end != text.data() + text.size() || !std::isfinite(value))
        return std::nullopt;
    return value;
}

/// Whether a cell of a numeric column stands for "no value": empty, NA, NaN, null, ? and the like.
/// Never ask this of a label: there, only an empty cell is no value.
[[nodiscard]] bool isMissing(std::string_view cell);

/// The finite number in a cell, whatever the process's locale; nothing if the cell holds anything else.
/// Takes signs, grouped digits, currencies, an accountant's brackets, and percentages ("5%" is 0.05).
[[nodiscard]] std::optional<double> parseNumber(std::string_view cell, bool decimalComma = false);

/// Whether it is a number with either decimal mark.
[[nodiscard]] bool isNumberCell(std::string_view cell);

/// The short word after the figures, such as "kg" in "4.2 kg"; empty if there is none, or it is an ordinal's.
[[nodiscard]] std::string_view unitOf(std::string_view cell);

/// As parseNumber(), for a cell of a numeric column, which may carry a unit.
[[nodiscard]] std::optional<double> parseMeasure(std::string_view cell, bool decimalComma);

/// What two spellings of one label share: "1" for "1.0". Any other label is its own key.
[[nodiscard]] std::string_view labelKey(std::string_view label);

} // namespace plateau
