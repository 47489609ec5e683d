#include "core/io/exported/Formulas.h"

#include "core/data/Cells.h"
#include "core/io/table/Layouts.h"
#include "core/io/table/TableStart.h"

#include <algorithm>
#include <array>

namespace plateau {

namespace {

/// Whether a name or a cell passes the test. Rows without `sign` are not looked at.
bool hasCell(const Table& table, std::string_view sign, bool (*test)(std::string_view))
{
    bool isFound = std::ranges::any_of(table.columns, test, &Column::name);
    for (std::size_t row = 0; row < table.rowCount() && !isFound; ++row)
        isFound = table.packed(row).find(sign) != std::string_view::npos &&
                  std::ranges::any_of(splitPacked(table.packed(row)), test);
    return isFound;
}

} // namespace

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

std::string_view withoutFormulaGuard(std::string_view cell)
{
    return cell.substr(cell.starts_with('\'') && needsFormulaGuard(cell) ? 1 : 0);
}

void removeFormulaGuards(Table& table)
{
    const auto isGuarded = [](std::string_view cell) {
        return withoutFormulaGuard(cell).size() < cell.size();
    };
    if (!hasCell(table, "'", isGuarded) || hasCell(table, "", isFormula))
        return;
    const auto unguard = [](std::string& cell) { cell = std::string(withoutFormulaGuard(cell)); };
    std::ranges::for_each(table.columns, unguard, &Column::name);
    rewriteRows(table, [&](std::size_t, std::vector<std::string>& row) {
        std::ranges::for_each(row, unguard);
        return true;
    });
}

} // namespace plateau
