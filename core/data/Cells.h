#pragma once

#include <optional>
#include <string_view>

namespace plateau {

/// The cell without the white space around it.
[[nodiscard]] std::string_view trimmed(std::string_view cell);

/// Whether a cell of a numeric column stands for "no value": empty, NA, NaN, null, ? and the like.
/// Never ask this of a label: there, only an empty cell is no value.
[[nodiscard]] bool isMissing(std::string_view cell);

/// The finite number in a cell, whatever the process's locale; nothing if the cell holds anything else.
/// Takes signs, grouped digits, currencies, an accountant's brackets, and percentages ("5%" is 0.05).
[[nodiscard]] std::optional<double> parseNumber(std::string_view cell, bool decimalComma = false);

} // namespace plateau
