#include "core/data/Cells.h"

#include "core/data/ShortDecimal.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace plateau {
namespace {

using Spellings = std::span<const std::string_view>;

constexpr auto wideSpaces = std::to_array<std::string_view>({"\u00a0", "\u202f", "\u2009", "\u3000"});
constexpr auto minusSigns = std::to_array<std::string_view>({"-", "\u2212", "\u2013"});
constexpr auto groupMarks =
    std::to_array<std::string_view>({" ", "'", "\u2019", "\u00a0", "\u202f", "\u2009"});
constexpr auto currencies =
    std::to_array<std::string_view>({"US$", "R$", "$",  "€",  "£",  "¥",  "￥",  "₹",   "₩",   "₽",  "₺",
                                     "₪",   "zł", "Kč", "kr", "元", "円", "USD", "EUR", "GBP", "CHF"});
constexpr auto missingMarks = std::to_array<std::string_view>(
    {"?",       "-",       "--",    ".",     "\u2013", "\u2014",   "na",        "n/a",
     "n.a.",    "<na>",    "nan",   "-nan",  "null",   "(null)",   "none",      "nil",
     "missing", "\\n",     "inf",   "+inf",  "-inf",   "infinity", "-infinity", "#n/a",
     "#div/0!", "#value!", "#num!", "#ref!", "#null!", "#name?"});

bool isAsciiDigit(char c)
{
    return c >= '0' && c <= '9';
}

bool isAsciiSpace(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

bool dropPrefix(std::string_view& text, Spellings spellings)
{
    for (const std::string_view spelling : spellings) {
        if (text.starts_with(spelling.front()) && text.starts_with(spelling)) {
            text.remove_prefix(spelling.size());
            return true;
        }
    }
    return false;
}

bool dropSuffix(std::string_view& text, Spellings spellings)
{
    for (const std::string_view spelling : spellings) {
        if (text.ends_with(spelling.back()) && text.ends_with(spelling)) {
            text.remove_suffix(spelling.size());
            return true;
        }
    }
    return false;
}

/// An unsigned number whose digits may be grouped in threes, or in twos before the last three as in India.
std::optional<double> groupedNumber(std::string_view text, bool decimalComma)
{
    const char point = decimalComma ? ',' : '.';
    const std::array<std::string_view, 1> otherPoint{decimalComma ? "." : ","};
    std::array<char, 128> plain{};
    if (text.empty() || text.size() > plain.size() || (!isAsciiDigit(text.front()) && text.front() != point))
        return std::nullopt;

    std::size_t length = 0;
    for (bool isFirst = true;; isFirst = false) {
        std::size_t digits = 0;
        for (; !text.empty() && isAsciiDigit(text.front()); text.remove_prefix(1), ++digits)
            plain[length++] = text.front();
        if (!dropPrefix(text, otherPoint) && !dropPrefix(text, groupMarks)) {
            if (!isFirst && digits != 3)
                return std::nullopt;
            break;
        }
        if (digits > 3 || (isFirst ? plain[0] == '0' : digits < 2))
            return std::nullopt;
    }
    for (const char c : text) {
        if (c == otherPoint[0][0])
            return std::nullopt;
        plain[length++] = c == point ? '.' : c;
    }
    return exactNumber<double>({plain.data(), length});
}

/// A number as a spreadsheet shows it: "+1", "-$1,200.50", "(35)", "12,5 %".
std::optional<double> dressedNumber(std::string_view text, bool decimalComma)
{
    const bool isBracketed = text.size() > 2 && text.front() == '(' && text.back() == ')';
    if (isBracketed)
        text = trimmed(text.substr(1, text.size() - 2));

    bool hasUnit = dropPrefix(text, currencies);
    text = trimmed(text);
    // Accounting programs put the sign last.
    const bool hasMinus = !isBracketed && (dropPrefix(text, minusSigns) || dropSuffix(text, minusSigns));
    if (!hasMinus && text.starts_with('+'))
        text.remove_prefix(1);
    hasUnit = hasUnit || dropPrefix(text, currencies) || dropSuffix(text, currencies);
    const bool isPercent = !hasUnit && text.ends_with('%');
    if (isPercent)
        text.remove_suffix(1);

    const std::optional<double> value = groupedNumber(trimmed(text), decimalComma);
    if (!value)
        return std::nullopt;
    return (hasMinus || isBracketed ? -*value : *value) / (isPercent ? 100 : 1);
}

/// East Asian keyboards type digits and signs as U+FF01 to U+FF5E, which mirror ASCII.
std::optional<double> fullWidthNumber(std::string_view text, bool decimalComma)
{
    std::array<char, 64> narrow{};
    std::size_t length = 0;
    for (; !text.empty() && length < narrow.size(); ++length) {
        const bool isWide = text.size() >= 3 && text.starts_with("\xef\xbc");
        narrow[length] = isWide ? char((text[2] & 0x3f) + ' ') : text.front();
        text.remove_prefix(isWide ? 3 : 1);
    }
    return text.empty() ? dressedNumber({narrow.data(), length}, decimalComma) : std::nullopt;
}

} // namespace

std::string_view trimmed(std::string_view cell)
{
    while (!cell.empty()) {
        if (isAsciiSpace(cell.front()))
            cell.remove_prefix(1);
        else if (isAsciiSpace(cell.back()))
            cell.remove_suffix(1);
        else if (((cell.front() | cell.back()) & 0x80) == 0 ||
                 !(dropPrefix(cell, wideSpaces) || dropSuffix(cell, wideSpaces)))
            break;
    }
    return cell;
}

std::string asciiLower(std::string_view text)
{
    std::string lower(text);
    for (char& c : lower)
        c = asciiLower(c);
    return lower;
}

std::string_view takeUntil(std::string_view& rest, char separator)
{
    const std::string_view taken = rest.substr(0, rest.find(separator));
    rest.remove_prefix(std::min(rest.size(), taken.size() + 1));
    return taken;
}

bool isMissing(std::string_view cell)
{
    cell = trimmed(cell);
    if (cell.empty())
        return true;
    constexpr std::size_t longestMark = 9;
    return cell.size() <= longestMark && !isAsciiDigit(cell.back()) &&
           std::ranges::find(missingMarks, asciiLower(cell)) != missingMarks.end();
}

std::optional<double> parseNumber(std::string_view cell, bool decimalComma)
{
    if (const double value = shortDecimal(cell, decimalComma); !std::isnan(value))
        return value;
    cell = trimmed(cell);
    if (cell.empty())
        return std::nullopt;
    if (!decimalComma || cell.find('.') == std::string_view::npos) {
        if (const std::optional<double> value = exactNumber<double>(cell))
            return value;
    }
    if (cell.find("\xef\xbc") != std::string_view::npos)
        return fullWidthNumber(cell, decimalComma);
    if (std::ranges::none_of(cell, isAsciiDigit))
        return std::nullopt;
    return dressedNumber(cell, decimalComma);
}

bool isNumberCell(std::string_view cell)
{
    return parseNumber(cell) || parseNumber(cell, true);
}

std::string_view unitOf(std::string_view cell)
{
    constexpr std::size_t longest = 10;
    cell = trimmed(cell);
    const std::size_t end = cell.find_last_of("0123456789");
    const std::string_view unit = end == std::string_view::npos ? "" : trimmed(cell.substr(end + 1));
    const auto isLetter = [](char c) {
        return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || (c & 0x80) != 0 || c == '/';
    };
    // "12k" and "3M" are no units but factors.
    constexpr auto others =
        std::to_array<std::string_view>({"st", "nd", "rd", "th", "k", "K", "M", "B", "e", "E"});
    return unit.size() <= longest && std::ranges::all_of(unit, isLetter) &&
                   std::ranges::find(others, unit) == others.end()
               ? unit
               : "";
}

std::optional<double> parseMeasure(std::string_view cell, bool decimalComma)
{
    const std::optional<double> number = parseNumber(cell, decimalComma);
    const std::size_t unit = number ? 0 : unitOf(cell).size();
    cell = trimmed(cell);
    return unit == 0 ? number : parseNumber(cell.substr(0, cell.size() - unit), decimalComma);
}

std::string_view labelKey(std::string_view label)
{
    const std::size_t point = label.find_first_not_of("0123456789", label.starts_with('-') ? 1 : 0);
    const bool isWhole = point != std::string_view::npos && point > 0 && point + 1 < label.size() &&
                         label[point] == '.' &&
                         label.find_first_not_of('0', point + 1) == std::string_view::npos;
    return isWhole ? label.substr(0, point) : label;
}

} // namespace plateau
