#include "core/io/csv/StrayQuotes.h"

#include "core/data/Cells.h"
#include "core/data/Table.h"
#include "core/io/table/ColumnProfile.h"

#include <algorithm>
#include <cstdint>
#include <optional>

namespace plateau {

namespace {

/// The number at the end of a cell of one word, such as 17 or "T-17".
std::optional<std::uint64_t> serialIn(const CsvRecord& record, std::size_t column)
{
    std::string_view rest = record.packed;
    std::string_view cell;
    for (std::size_t at = 0; at <= column; ++at)
        cell = trimmed(takeUntil(rest, Table::separator));
    return cell.find_first_of(" \".") == std::string_view::npos
               ? exactNumber<std::uint64_t>(cell.substr(cell.find_last_not_of("0123456789") + 1))
               : std::nullopt;
}

} // namespace

bool mayHoldRows(const CsvRecord& record)
{
    return record.spansLines && !record.isAllQuoted && record.raw.find("\"\"") == std::string_view::npos;
}

bool hasLinesOfRows(const CsvRecord& record, char delimiter, std::size_t width)
{
    const std::string spaced{Table::separator, ' '};
    const bool padsCells = record.packed.find(spaced) != std::string::npos;
    const bool mayGreet =
        width == 2 && delimiter != '\t' && std::ranges::count(record.raw, '\n') < manyRowLines;
    constexpr std::size_t longestGreeting = 4;
    CsvScanner lines(record.raw, delimiter, false);
    for (CsvRecord line; lines.next(line);) {
        if (!trimmed(line.raw).empty() &&
            (line.count != width || (!padsCells && line.packed.find(spaced) != std::string::npos) ||
             (mayGreet && line.line == 1 && line.packed.ends_with(Table::separator) &&
              wordCount(line.raw) <= longestGreeting)))
            return false;
    }
    return true;
}

std::vector<CsvRecord> numberedRows(const CsvRecord& record, char delimiter, const CsvRecord& before,
                                    CsvScanner after)
{
    if (record.isAllQuoted)
        return {};
    std::vector<CsvRecord> rows;
    CsvScanner lines(record.raw, Table::separator, false, record.line);
    for (CsvRecord line; lines.next(line);) {
        if (trimmed(line.raw).empty())
            continue;
        CsvScanner(line.raw, delimiter, true, line.line).next(rows.emplace_back());
        if (rows.back().count < 2)
            return {};
    }
    // Of the next record only the first line counts, as it may have swallowed rows too.
    CsvRecord next;
    const bool isLast = !after.next(next);
    if (!isLast && next.spansLines)
        CsvScanner(next.raw, delimiter, false).next(next);
    constexpr std::size_t columnsToTry = 50;
    for (std::size_t column = 0; rows.size() > 1 && column < std::min(before.count, columnsToTry); ++column) {
        const std::optional<std::uint64_t> first = serialIn(rows.front(), column);
        std::uint64_t expected = first.value_or(0);
        if (!first || !std::ranges::all_of(
                          rows, [&](const CsvRecord& row) { return serialIn(row, column) == expected++; }))
            continue;
        const bool hasShape =
            std::ranges::all_of(rows, [&](const CsvRecord& row) { return row.count == before.count; });
        if (isLast ? hasShape && serialIn(before, column) == *first - 1 : serialIn(next, column) == expected)
            return rows;
    }
    return {};
}

bool quotesItsLines(std::string_view text)
{
    std::size_t quoted = 0;
    std::size_t doubtful = 0;
    std::size_t bare = 0;
    CsvScanner scanner(text, Table::separator, true);
    for (CsvRecord record; scanner.next(record);) {
        if (record.raw.starts_with('"') && !record.hasStrayQuote)
            ++(mayHoldRows(record) ? doubtful : quoted);
        else if (record.raw.find_first_of("\",") != std::string_view::npos)
            ++bare;
    }
    // Stray marks pair up once or twice, and not all over a file.
    return quoted + (doubtful > 2 ? doubtful : 0) > bare;
}

} // namespace plateau
