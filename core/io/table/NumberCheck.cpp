#include "core/io/table/NumberCheck.h"

#include "core/data/Cells.h"
#include "core/io/Warnings.h"
#include "core/simd/Bytes.h"

#include <algorithm>

namespace plateau {
namespace {

/// A cell such as 1,234, if no cell of the column shows what the comma means.
std::optional<std::string_view> doubtfulCell(const Table& table, std::size_t column)
{
    std::optional<std::string_view> doubtful;
    for (std::size_t row = 0; row < std::min<std::size_t>(table.rowCount(), 200); ++row) {
        const std::string_view cell = table.cell(row, column);
        const std::optional<double> withPoint = parseNumber(cell);
        const std::optional<double> withComma = parseNumber(cell, true);
        if (withPoint.has_value() != withComma.has_value())
            return std::nullopt;
        if (!doubtful && withPoint != withComma &&
            (table.columns[column].decimalComma || cell.find(',') != std::string_view::npos))
            doubtful = cell;
    }
    return doubtful;
}

} // namespace

void checkNumbers(Source& source, const Progress& progress)
{
    const Table& table = source.table;
    const std::vector<std::size_t> numeric = columnsWith(table.columns, Role::Numeric);
    if (numeric.empty())
        return;
    const auto commas = std::size_t(std::ranges::count_if(
        numeric, [&](std::size_t column) { return table.columns[column].decimalComma; }));
    const char point = commas == 0 ? '.' : commas == numeric.size() ? ',' : '0';

    struct Faults
    {
        std::size_t count = 0;
        std::size_t firstRow = 0;
    };
    std::map<std::size_t, Faults> faults;
    std::map<std::size_t, std::map<std::string_view, std::size_t>> units;
    std::vector<std::string_view> cells;
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        if (row % 4096 == 0)
            progress.check();
        // The shortcut lets "1.2.3" pass, so it is kept for the rows of a large table.
        const auto isPlain = [&](std::string_view text) {
            return row >= 5000 && simd::hasOnlyFigures(text, point, Table::separator);
        };
        if (isPlain(table.packed(row)))
            continue;
        table.split(row, cells);
        const std::string_view last = cells[numeric.back()];
        if (isPlain({cells[numeric.front()].data(), last.data() + last.size()}))
            continue;
        for (const std::size_t column : numeric) {
            const bool comma = table.columns[column].decimalComma;
            if (parseNumber(cells[column], comma) || isMissing(cells[column]))
                continue;
            if (parseMeasure(cells[column], comma))
                ++units[column][unitOf(cells[column])];
            else
                ++faults.try_emplace(column, Faults{0, row}).first->second.count;
        }
    }

    for (const auto& [column, counts] : units) {
        if (counts.size() > 1 || 2 * counts.begin()->second < table.rowCount())
            warn(source,
                 "Only some cells of the numeric column {} have the unit {}. Units are passed over, so give "
                 "all its numbers in the same one.",
                 excerpt(table.columns[column].name), excerpt(counts.begin()->first));
    }
    constexpr std::size_t mostColumns = 20;
    std::size_t warned = 0;
    for (const auto& [column, found] : faults) {
        if (++warned > mostColumns) {
            warn(source, "{} more numeric columns have cells that are not numbers.",
                 faults.size() - mostColumns);
            break;
        }
        warn(source,
             "The numeric column {} has {} that the model treats as missing, such as {} in item {}. Correct "
             "the file, or make the column categorical.",
             excerpt(table.columns[column].name),
             found.count == 1 ? "a cell" : fmt::format("{} cells", found.count),
             excerpt(table.cell(found.firstRow, column)), found.firstRow + 1);
    }
    for (const std::size_t column : std::span(numeric).first(std::min<std::size_t>(numeric.size(), 100))) {
        if (const std::optional<std::string_view> cell = doubtfulCell(table, column)) {
            warn(source,
                 "In the column {}, {} can be read in two ways, and was read as {}. If that is wrong, save "
                 "the numbers with a decimal point and without grouping.",
                 excerpt(table.columns[column].name), excerpt(*cell),
                 parseNumber(*cell, table.columns[column].decimalComma).value_or(0));
        }
    }
}

} // namespace plateau
