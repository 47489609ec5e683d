#include "core/io/exported/Formulas.h"

#include "core/data/Cells.h"
#include "core/io/table/Layouts.h"

#include <algorithm>
#include <array>

namespace plateau {

bool isFormula(std::string_view cell)
{
    // Spreadsheets for East Asian languages take the full-width signs too.
    constexpr auto signs = std::to_array<std::string_view>({"=", "+", "-", "@", "＝", "＋", "－", "＠"});
    cell = trimmed(cell);
    const auto starts = [&](std::string_view sign) { return cell.starts_with(sign) && cell != sign; };
    return std::ranges::any_of(signs, starts) && !isNumberCell(cell);
}

bool needsFormulaGuard(std::string_view cell)
{
    return isFormula(cell.substr(std::min(cell.find_first_not_of('\''), cell.size())));
}

void removeFormulaGuards(Table& table)
{
    const auto isGuarded = [](std::string_view cell) {
        return cell.starts_with('\'') && needsFormulaGuard(cell);
    };
    bool hasGuards = std::ranges::any_of(table.columns, isGuarded, &Column::name);
    std::vector<std::string_view> cells;
    for (std::size_t row = 0; row < table.rowCount() && !hasGuards; ++row) {
        if (table.packed(row).find('\'') == std::string_view::npos)
            continue;
        table.split(row, cells);
        hasGuards = std::ranges::any_of(cells, isGuarded);
    }
    if (!hasGuards || std::ranges::any_of(table.columns, isFormula, &Column::name))
        return;
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        table.split(row, cells);
        if (std::ranges::any_of(cells, isFormula))
            return;
    }
    const auto unguard = [&](std::string& cell) { cell.erase(0, isGuarded(cell) ? 1 : 0); };
    std::ranges::for_each(table.columns, unguard, &Column::name);
    rewriteRows(table, [&](std::size_t, std::vector<std::string>& row) {
        std::ranges::for_each(row, unguard);
        return true;
    });
}

} // namespace plateau
