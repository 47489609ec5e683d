#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace plateau {

struct Column;

/// Lower-case words joined by underscores: "passenger_id" for "PassengerId" or " Passenger ID".
[[nodiscard]] std::string plainName(std::string_view name);

/// The place of a name among those that label columns have, 0 being the surest.
[[nodiscard]] std::optional<std::size_t> labelNameRank(std::string_view name);

/// Whether a column of this name can hardly be data: "label" is such a name, and "category" is not.
[[nodiscard]] bool isSureLabelName(std::string_view name);

/// Whether a column of this name restates or predicts a label, or is a tool's bookkeeping: never a feature.
[[nodiscard]] bool isBookkeepingName(std::string_view name);

/// Whether annotators must not see or search a column: it has the labels, guesses at them, or the labels in
/// another form, as `original_label` and `label_text` do.
[[nodiscard]] bool showsAnswer(const Column& column);

[[nodiscard]] bool isTextName(std::string_view name);
[[nodiscard]] bool isIdName(std::string_view name);

/// Whether a cell is so common a column name that its row is a header.
[[nodiscard]] bool isCommonColumnName(std::string_view cell);

/// Whether a folder of this name holds a part of a data set, such as "train" or "eval", and is no class.
[[nodiscard]] bool isSplitName(std::string_view name);

} // namespace plateau
