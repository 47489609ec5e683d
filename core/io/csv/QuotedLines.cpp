#include "core/io/csv/QuotedLines.h"

#include "core/data/Cells.h"
#include "core/data/Table.h"
#include "core/io/Limits.h"
#include "core/io/csv/CsvScanner.h"
#include "core/io/table/ColumnNames.h"
#include "core/io/table/TableStart.h"

#include <algorithm>

namespace plateau {
namespace {

/// The line that the spreadsheet read, which it cut at `outer` and then padded to the longest.
std::string_view lineBeforeSaving(CsvRecord& saved, char outer)
{
    saved.packed.erase(saved.packed.find_last_not_of(Table::separator) + 1);
    std::ranges::replace(saved.packed, Table::separator, outer);
    return saved.packed;
}

CsvRecord cellsOfLine(std::string_view line, char delimiter)
{
    CsvRecord record;
    CsvScanner(line, delimiter, true).next(record);
    return record;
}

/// Whether the lines of `sample` are a table once the spreadsheet's marks are taken off.
bool wrapsTable(std::string_view sample, char outer, char inner)
{
    CsvScanner scanner(sample, outer, true);
    CsvRecord saved;
    // Titles may stand above the header.
    constexpr std::size_t mostTitleLines = 10;
    bool isTitle = true;
    while (isTitle && scanner.line() <= mostTitleLines && scanner.next(saved))
        isTitle = saved.packed.find(inner) == std::string::npos && !isCommonColumnName(saved.packed);
    const bool wrapsHeader = saved.raw.starts_with('"') && !saved.hasStrayQuote;
    const CsvRecord header = cellsOfLine(lineBeforeSaving(saved, outer), inner);
    // Quoted sentences have commas too, but with a space after them. And a title may be a lone column's name.
    if (header.count < 2 ||
        ((saved.line > 1 || header.packed.find(std::string{Table::separator, ' '}) != std::string::npos) &&
         std::ranges::none_of(splitPacked(header.packed), isCommonColumnName)))
        return false;
    std::size_t lines = 0;
    std::size_t fitting = 0;
    bool wrapsRow = false;
    while (scanner.next(saved)) {
        const bool isWrapped = saved.raw.starts_with('"') && !saved.hasStrayQuote;
        const std::string_view line = lineBeforeSaving(saved, outer);
        if (line.empty())
            continue;
        const CsvRecord row = cellsOfLine(line, inner);
        ++lines;
        fitting += row.count == header.count ? 1 : 0;
        const bool quotesCell =
            line.starts_with('"') || line.find(std::string{inner, '"'}) != std::string_view::npos;
        // Under a bare header, a quoted line may also be a text without its other cells.
        wrapsRow = wrapsRow || (isWrapped && row.count == header.count &&
                                (wrapsHeader || (quotesCell && !row.hasStrayQuote)));
    }
    return wrapsRow && fitting * 10 >= lines * 9;
}

} // namespace

std::optional<std::string> withLinesUnquoted(std::string_view text)
{
    const std::string_view sample = text.substr(0, limits::mebibyte / 4);
    if (sample.find("\n\"") == std::string_view::npos && sample.find("\r\"") == std::string_view::npos)
        return std::nullopt;
    const std::string_view header = trimmed(sample).substr(0, trimmed(sample).find_first_of("\r\n"));
    for (const char inner : {',', ';', '\t', '|'}) {
        const bool isPadded =
            (header.ends_with(';') || header.ends_with(',')) &&
            (header.back() != inner || (header.starts_with('"') && std::ranges::count(header, '"') == 2 &&
                                        header.find(inner) < header.rfind('"')));
        const char outer = isPadded ? header.back() : Table::separator;
        if (!wrapsTable(sample, outer, inner))
            continue;
        std::string unquoted;
        CsvScanner scanner(text, outer, true);
        for (CsvRecord saved; scanner.next(saved);)
            unquoted.append(lineBeforeSaving(saved, outer)).push_back('\n');
        return unquoted;
    }
    return std::nullopt;
}

} // namespace plateau
