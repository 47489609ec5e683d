#pragma once

#include "core/data/GivenLabels.h"

// Label cells that hold several classes: "a;b", or a list as JSON or Python writes it.
namespace plateau {

/// The answer "none of these". An empty cell is no answer.
inline constexpr std::string_view emptyLabelList = "[]";

[[nodiscard]] bool isLabelList(std::string_view cell);

/// The names in a list, or between separators; a `separator` of 0 never parts a cell.
[[nodiscard]] std::vector<std::string> splitLabels(std::string_view cell, char separator);

/// "a;b", or a list where a name would not survive that. Empty for no names.
[[nodiscard]] std::string joinLabels(std::span<const std::string> names);
/// As JSON.
[[nodiscard]] std::string labelList(std::span<const std::string> names);

/// The label column, read as sets: GivenLabels::rows are positions in GivenLabels::sets. Unless the column
/// has a separator, it is the one of `;|#,` that parts the most cells.
[[nodiscard]] GivenLabels givenSets(const Table& table);

} // namespace plateau
