#pragma once

#include "core/io/Source.h"

#include <functional>

namespace plateau {

/// Keeps the rows for which `edit`, which may change their cells, returns true. Columns may have been added.
void rewriteRows(Table& table,
                 const std::function<bool(std::size_t row, std::vector<std::string>& cells)>& edit);

/// Understands the tables that other tools export: surveys with several header rows, literature databases,
/// Rayyan, Label Studio and doccano. Call it before the roles are assigned.
void mendLayout(Source& source);

/// Says how many records are the same work as an earlier one.
void checkSameWorks(Source& source);

} // namespace plateau
