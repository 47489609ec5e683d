#include "core/io/table/Layouts.h"

#include "core/io/table/TableShaper.h"

#include <algorithm>

namespace plateau {

void rewriteRows(Table& table, const std::function<bool(std::size_t, std::vector<std::string>&)>& edit)
{
    Table rewritten;
    std::vector<std::string> cells;
    forEachRow(table, [&](std::size_t row, std::span<std::string_view> old) {
        cells.assign(old.begin(), old.end());
        if (edit(row, cells))
            rewritten.append(cells);
    });
    rewritten.columns = std::move(table.columns);
    table = std::move(rewritten);
}

void forEachRow(const Table& table,
                const std::function<void(std::size_t, std::span<std::string_view>)>& visit,
                const Progress& progress, std::string_view stage)
{
    constexpr std::size_t rowsPerStep = 256;
    std::vector<std::string_view> cells;
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        if (row % rowsPerStep == 0)
            progress.step(stage, row, table.rowCount());
        table.split(row, cells);
        visit(row, cells);
    }
    progress.check();
}

std::optional<std::size_t> columnNamed(std::span<const Column> columns, std::string_view name)
{
    const auto found = std::ranges::find(columns, name, &Column::name);
    return found == columns.end() ? std::nullopt : std::optional(std::size_t(found - columns.begin()));
}

void addColumn(Source& source, std::string name, Role role)
{
    source.declaredRoles[source.table.columns.size()] = role;
    source.table.columns.push_back({std::move(name), role});
    makeNamesUnique(source.table.columns);
}

} // namespace plateau
