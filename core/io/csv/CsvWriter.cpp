#include "core/data/Cells.h"
#include "core/io/Warnings.h"
#include "core/io/csv/Csv.h"
#include "core/io/files/AtomicFile.h"

#include <algorithm>

namespace plateau {
namespace {

bool wouldRunAsFormula(std::string_view cell)
{
    cell = trimmed(cell);
    return cell.size() > 1 && std::string_view("=+-@").find(cell.front()) != std::string_view::npos &&
           !parseNumber(cell) && !parseNumber(cell, true);
}

void appendCsvCell(std::string& line, std::string_view cell, char delimiter, bool isAlone)
{
    // In a file of one column, any separator would be taken for the file's own.
    const bool needsQuotes =
        isAlone || cell.starts_with("\xef\xbb\xbf") || std::ranges::any_of(cell, [&](char c) {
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

std::vector<std::string> writeSeparated(const QString& path, const Table& table, char delimiter, bool isSafe,
                                        const Progress& progress)
{
    AtomicFile file(path);
    std::size_t formulas = 0;
    std::string example;
    std::string line;
    std::vector<std::string_view> cells;
    const auto writeRow = [&] {
        line.clear();
        for (const std::string_view cell : cells) {
            const bool isFormula = wouldRunAsFormula(cell);
            if (isFormula && formulas++ == 0)
                example = excerpt(cell);
            appendCsvCell(line, isFormula && isSafe ? std::string_view("'" + std::string(cell)) : cell,
                          delimiter, cells.size() == 1);
            line += delimiter;
        }
        if (!line.empty())
            line.back() = '\n';
        file.write(line);
    };

    for (const Column& column : table.columns)
        cells.emplace_back(column.name);
    writeRow();
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        if (row % 4096 == 0)
            progress.step("Writing", row, table.rowCount());
        table.split(row, cells);
        writeRow();
    }
    progress.check();
    file.commit();

    if (formulas == 0)
        return {};
    const std::string found = fmt::format("{} {} like a formula, such as {}.", formulas,
                                          formulas == 1 ? "cell starts" : "cells start", example);
    if (isSafe)
        return {found + " An apostrophe was put before each, so that a spreadsheet shows it as text."};
    return {fmt::format("{} Nothing was changed, and a spreadsheet may run such text. For a spreadsheet, "
                        "export as XLSX or {}.",
                        found, formulaRemedy.words)};
}

} // namespace

std::vector<std::string> writeCsv(const QString& path, const Output& output, const WriteOptions& options,
                                  const Progress& progress)
{
    return writeSeparated(path, output.table, ',', options.spreadsheetSafe, progress);
}

std::vector<std::string> writeTsv(const QString& path, const Output& output, const WriteOptions& options,
                                  const Progress& progress)
{
    return writeSeparated(path, output.table, '\t', options.spreadsheetSafe, progress);
}

} // namespace plateau
