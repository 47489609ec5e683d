#include "core/io/csv/Csv.h"
#include "core/io/exported/Formulas.h"
#include "core/io/files/AtomicFile.h"
#include "core/io/files/FileBytes.h"
#include "core/io/table/Layouts.h"

#include <algorithm>

namespace plateau {
namespace {

constexpr std::string_view csvByteOrderMark = "\xef\xbb\xbf";

/// Whether a spreadsheet that expects another separator would cut a formula out of the cell.
bool hidesFormula(std::string_view cell)
{
    for (std::size_t at = 0; (at = cell.find_first_of(",;\t", at)) != std::string_view::npos;) {
        if (isFormula(cell.substr(++at, 64)))
            return true;
    }
    return false;
}

void appendCsvCell(std::string& line, std::string_view cell, char delimiter, bool quotesAll)
{
    const bool needsQuotes = quotesAll || cell.starts_with(csvByteOrderMark) || hidesFormula(cell) ||
                             std::ranges::any_of(cell, [&](char c) {
                                 return c == delimiter || c == '"' || c == '\n' || c == '\r';
                             });
    if (!needsQuotes) {
        line += cell;
        return;
    }
    line += '"';
    for (const char c : cell)
        line.append(c == '"' ? 2 : 1, c);
    line += '"';
}

void writeSeparated(const QString& path, const Table& table, std::string_view start, char delimiter,
                    bool isSafe, const Progress& progress)
{
    AtomicFile file(path);
    file.write(start);
    std::string line;
    const auto writeRow = [&](std::size_t, std::span<const std::string_view> cells) {
        line.clear();
        // In a file of one column, any separator would be taken for the file's own. And a cell that looks
        // like rows would be taken for the work of two stray marks, if it alone were quoted.
        const bool quotesAll = cells.size() == 1 || std::ranges::any_of(cells, [&](std::string_view cell) {
                                   return (cell.find('\n') != std::string_view::npos ||
                                           cell.find('\r') != std::string_view::npos) &&
                                          std::ranges::count(cell, delimiter) + 1 >= std::ssize(cells);
                               });
        for (const std::string_view cell : cells) {
            appendCsvCell(
                line, isSafe && needsFormulaGuard(cell) ? std::string_view("'" + std::string(cell)) : cell,
                delimiter, quotesAll);
            line += delimiter;
        }
        if (!line.empty())
            line.back() = '\n';
        file.write(line);
    };

    std::vector<std::string_view> names(table.columns.size());
    std::ranges::transform(table.columns, names.begin(), &Column::name);
    writeRow(0, names);
    forEachRow(table, writeRow, progress);
    file.commit();
}

} // namespace

char excelDelimiterOf(const Source& source)
{
    if (source.format != "csv" || !FileBytes::start(source.path, 3).starts_with(csvByteOrderMark))
        return 0;
    return source.delimiter == ';' ? ';' : ',';
}

std::vector<std::string> writeCsv(const QString& path, const Output& output, const WriteOptions& options,
                                  const Progress& progress)
{
    const bool isExcels = output.excelDelimiter != 0;
    writeSeparated(path, output.table, isExcels ? csvByteOrderMark : "",
                   isExcels ? output.excelDelimiter : ',', options.spreadsheetSafe, progress);
    return {};
}

std::vector<std::string> writeTsv(const QString& path, const Output& output, const WriteOptions& options,
                                  const Progress& progress)
{
    writeSeparated(path, output.table, "", '\t', options.spreadsheetSafe, progress);
    return {};
}

} // namespace plateau
