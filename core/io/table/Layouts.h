#pragma once

#include "core/io/Source.h"

#include <functional>

namespace plateau {

/// Keeps the rows for which `edit`, which may change their cells, returns true. Columns may have been added.
void rewriteRows(Table& table,
                 const std::function<bool(std::size_t row, std::vector<std::string>& cells)>& edit);

/// Calls `visit` for each row, with one view a column.
void forEachRow(const Table& table,
                const std::function<void(std::size_t, std::span<std::string_view>)>& visit,
                const Progress& progress = {}, std::string_view stage = "Writing");

[[nodiscard]] std::optional<std::size_t> columnNamed(std::span<const Column> columns, std::string_view name);

/// Adds an empty column at the end, under a name that no other has.
void addColumn(Source& source, std::string name, Role role);

} // namespace plateau
