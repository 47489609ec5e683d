#include "core/data/Cells.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <string>

namespace plateau {

std::string_view trimmed(std::string_view cell)
{
    const std::size_t first = cell.find_first_not_of(" \t\r\n");
    if (first == std::string_view::npos)
        return {};
    return cell.substr(first, cell.find_last_not_of(" \t\r\n") - first + 1);
}

bool isMissing(std::string_view cell)
{
    cell = trimmed(cell);
    return cell.empty() || cell == "NA" || cell == "?";
}

std::optional<double> parseNumber(std::string_view cell, bool decimalComma)
{
    std::string text(trimmed(cell));
    if (decimalComma)
        std::ranges::replace(text, ',', '.');
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value))
        return std::nullopt;
    return value;
}

} // namespace plateau
