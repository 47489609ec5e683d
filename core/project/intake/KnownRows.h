#pragma once

#include "core/data/Table.h"
#include "core/labels/Labels.h"

namespace plateau {

struct KnownRows
{
    std::vector<ItemId> items; ///< For each row the item that it is, or -1 if it is new.
    std::size_t reusedIds = 0; ///< New rows whose id an item has.
};

/// Finds the rows that a project has already. A row is an item if they agree in the id and in all that the
/// model sees; without an id, in all the identifyingColumns(). A number may be written in another way, as
/// spreadsheets do. Each item stands for one row at most, and equal ones are paired in their order.
[[nodiscard]] KnownRows findKnownRows(const Table& items, const Labels& labels, const Table& rows);

} // namespace plateau
