#pragma once

#include "core/project/export/Export.h"

namespace plateau {

/// The items that an export writes, ascending. The export dialog counts these, so it cannot promise others.
/// With a class, an item that has no label is among them if it will get a prediction, which then decides.
/// @param listsAll whether the goal's export has the items that are still to be asked.
/// @throws Error if there is no such class.
[[nodiscard]] std::vector<ItemId> exportedItems(const Labels& labels, const ExportOptions& options,
                                                bool listsAll);

/// How many of the items are duplicates of others among them.
[[nodiscard]] std::size_t copiesAmong(const Labels& labels, std::span<const ItemId> items);

/// The class of ExportOptions::onlyClass; null if it names none. @throws Error if there is no such class.
[[nodiscard]] const LabelClass* exportedClass(const Labels& labels, const ExportOptions& options);

} // namespace plateau
