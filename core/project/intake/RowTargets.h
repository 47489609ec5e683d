#pragma once

#include "core/base/Ids.h"
#include "core/data/Table.h"
#include "core/labels/LabelSets.h"

#include <QString>

#include <optional>

namespace plateau {

/// One entry a row; nothing where the row has no label.
using RowTargets = std::vector<std::optional<Target>>;

/// Reads a file's labels as numbers, or as positions in `classes`, to which it adds those that are new.
/// Several classes become one Target of `sets`.
/// @throws Error if one is no number, or there are too many classes.
[[nodiscard]] RowTargets readTargets(const Table& table, const QString& path, Task task,
                                     std::vector<std::string>& classes, LabelSets& sets);

} // namespace plateau
