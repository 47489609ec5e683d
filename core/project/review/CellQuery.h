#pragma once

#include "core/base/Progress.h"
#include "core/project/Snapshot.h"

// Each reads every item's cells, may run on any thread, and throws Error or Cancelled.

namespace plateau {

/// The items whose cell in `column` meets `condition`: "> 5", "<= 5", "= 5", "2..7", "= text", or text that
/// the cell holds in any case. "=" alone finds the empty cells.
[[nodiscard]] std::vector<ItemId> itemsWhere(const Snapshot& snapshot, std::size_t column,
                                             const QString& condition, const Progress& progress = {});

/// Numbers go by their value and before any text, and empty cells come last either way.
void sortByCell(const Snapshot& snapshot, std::size_t column, bool descending, std::vector<ItemId>& items,
                const Progress& progress = {});

} // namespace plateau
