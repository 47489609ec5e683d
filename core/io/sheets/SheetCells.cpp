#include "core/io/sheets/SheetCells.h"

#include "core/io/table/TableStart.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace plateau {

SheetBuilder::SheetBuilder(SizeBudget& budget)
    : m_budget(budget)
{
}

void SheetBuilder::put(std::size_t column, std::string_view cell)
{
    if (cell.empty())
        return;
    if (column <= m_lastFilled || column > sheetColumns)
        refuseDamaged(m_budget.path(),
                      fmt::format("a cell after row {} is out of place, or past the limit of {} columns",
                                  m_cells.lines.empty() ? 0 : m_cells.lines.back(), sheetColumns));
    // A shared string or a gap costs the file a few bytes, however long it is.
    m_budget.spend(column - m_lastFilled + cell.size());
    m_packed.append(column - std::max<std::size_t>(m_lastFilled, 1), Table::separator).append(cell);
    m_lastFilled = column;
    m_cells.emptyColumns = std::min(m_cells.emptyColumns, column - 1);
}

void SheetBuilder::endRow(std::size_t line, bool isHidden, std::size_t count)
{
    if (m_packed.empty())
        return;
    m_budget.spend((count - 1) * (m_packed.size() + 2 * sizeof(line)));
    for (std::size_t copy = 0; copy < count; ++copy) {
        m_cells.rows.appendPacked(m_packed);
        m_cells.lines.push_back(line + copy);
    }
    m_cells.hiddenRows += isHidden ? count : 0;
    m_packed.clear();
    m_lastFilled = 0;
}

void SheetBuilder::merge(std::size_t top, std::size_t bottom, std::size_t column)
{
    if (bottom > top && column > 0 && column <= sheetColumns)
        m_merged.push_back({top, bottom, column});
}

void SheetBuilder::noteUnsolved(std::size_t line)
{
    if (m_cells.unsolved.empty() || m_cells.unsolved.back() != line)
        m_cells.unsolved.push_back(line);
}

SheetCells SheetBuilder::finish()
{
    if (!m_merged.empty())
        fillMerged();
    return std::move(m_cells);
}

void SheetBuilder::fillMerged()
{
    std::ranges::sort(m_merged, {}, &Merged::top);
    Table filled;
    // By column: the last line and the value.
    std::map<std::size_t, std::pair<std::size_t, std::string_view>> open;
    auto next = m_merged.begin();
    for (std::size_t row = 0; row < m_cells.lines.size(); ++row) {
        const std::size_t line = m_cells.lines[row];
        std::vector<std::string_view> values = splitPacked(m_cells.rows.packed(row));
        std::erase_if(open, [&](const auto& entry) { return entry.second.first < line; });
        for (const auto& [column, span] : open) {
            m_budget.spend(span.second.size() + column - std::min(column, values.size()));
            values.resize(std::max(values.size(), column));
            if (values[column - 1].empty())
                values[column - 1] = span.second;
        }
        for (; next != m_merged.end() && next->top <= line; ++next) {
            if (next->top == line && next->column <= values.size() && !values[next->column - 1].empty())
                open[next->column] = {next->bottom, values[next->column - 1]};
        }
        filled.append(values);
    }
    m_cells.rows = std::move(filled);
}

} // namespace plateau
