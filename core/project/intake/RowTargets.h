#pragma once

#include "core/base/Ids.h"
#include "core/data/Table.h"
#include "core/labels/Label.h"

#include <QString>

#include <optional>

namespace plateau {

/// One entry a row; nothing where the row has no label.
using RowTargets = std::vector<std::optional<Label>>;

/// Reads a file's labels as numbers, or as positions in `classes`, to which it adds those that are new.
/// @throws Error if one is no number, or there are too many classes.
[[nodiscard]] RowTargets readTargets(const Table& table, const QString& path, Task task,
                                     std::vector<std::string>& classes);

} // namespace plateau
