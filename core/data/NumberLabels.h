#pragma once

#include "core/data/Table.h"

#include <optional>
#include <string_view>

namespace plateau {

/// Whether the label column holds measurements rather than the codes of classes: all numbers, with more than
/// 10 values if some have a fraction, or else more than 20 that do not simply count up from 0 or 1.
[[nodiscard]] bool looksContinuous(const Table& table);

/// A label as a person types it: a comma or a point starts the fraction, so digits are never grouped.
/// Nothing for any other text, or for a size above 1e30.
[[nodiscard]] std::optional<double> parseTypedNumber(std::string_view text);

/// Predictions are floats, and errors are squared.
inline constexpr double largestNumberLabel = 1e18;

} // namespace plateau
