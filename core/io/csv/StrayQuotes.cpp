#include "core/io/csv/StrayQuotes.h"

#include "core/data/Cells.h"
#include "core/data/Table.h"

#include <algorithm>

namespace plateau {

bool mayHoldRows(const CsvRecord& record)
{
    return record.spansLines && record.raw.find("\"\"") == std::string_view::npos;
}

bool hasLinesOfRows(const CsvRecord& record, char delimiter, std::size_t width)
{
    const std::string spaced{Table::separator, ' '};
    const bool padsCells = record.packed.find(spaced) != std::string::npos;
    const bool mayGreet =
        width == 2 && delimiter != '\t' && std::ranges::count(record.raw, '\n') < manyRowLines;
    CsvScanner lines(record.raw, delimiter, false);
    for (CsvRecord line; lines.next(line);) {
        if (!trimmed(line.raw).empty() &&
            (line.count != width || (!padsCells && line.packed.find(spaced) != std::string::npos) ||
             (mayGreet && line.line == 1 && line.packed.ends_with(Table::separator))))
            return false;
    }
    return true;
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
