#include "core/io/Warnings.h"
#include "core/io/files/FileBytes.h"
#include "core/io/table/ColumnNames.h"
#include "core/io/table/TableShaper.h"
#include "core/io/xlsx/Workbook.h"
#include "core/io/xlsx/Xlsx.h"

#include <algorithm>
#include <set>

namespace plateau {
namespace {

const Workbook::Sheet& chosenSheet(const Workbook& book, const Source& source, const std::string& name)
{
    const QString wanted = QString::fromStdString(name);
    for (const Workbook::Sheet& sheet : book.sheets()) {
        if (QString::fromStdString(sheet.name).compare(wanted, Qt::CaseInsensitive) == 0)
            return sheet;
    }
    if (const std::size_t number = wanted.toUInt(); number >= 1 && number <= book.sheets().size())
        return book.sheets()[number - 1];
    throw Error("{} has no sheet {}. Give a number from 1 to {}, or one of: {}.", shownName(source.path),
                excerpt(name), source.sheets.size(), excerptList(source.sheets));
}

/// Visible before hidden, and data before the sheets that explain it.
std::vector<Workbook::Sheet> likeliestSheets(std::vector<Workbook::Sheet> sheets)
{
    static const std::set<std::string> prefaces{"readme",   "read_me", "about",    "cover",  "instructions",
                                                "contents", "info",    "codebook", "legend", "notes"};
    std::ranges::stable_sort(sheets, {}, [](const Workbook::Sheet& sheet) {
        return std::pair(sheet.isHidden, prefaces.contains(plainName(sheet.name)));
    });
    return sheets;
}

/// The first of the fullest rows at the top, which is the header if there is one.
std::size_t fullestTopRow(const SheetCells& cells)
{
    std::size_t best = 0;
    for (std::size_t row = 1; row < std::min<std::size_t>(cells.lines.size(), 10); ++row)
        best = filledCells(cells.rows.packed(row)) > filledCells(cells.rows.packed(best)) ? row : best;
    return best;
}

/// Appends the rows of `more`, if it has the same header. @return whether it has.
bool continueSheet(SheetCells& cells, const SheetCells& more)
{
    const std::size_t header = fullestTopRow(more);
    if (cells.lines.empty() || more.lines.empty() ||
        more.rows.packed(header) != cells.rows.packed(fullestTopRow(cells)))
        return false;
    for (std::size_t row = header + 1; row < more.lines.size(); ++row) {
        cells.rows.appendPacked(more.rows.packed(row));
        cells.lines.push_back(more.lines[row]);
    }
    cells.emptyColumns = std::min(cells.emptyColumns, more.emptyColumns);
    cells.unsolved.insert(cells.unsolved.end(), more.unsolved.begin(), more.unsolved.end());
    cells.merged.insert(cells.merged.end(), more.merged.begin(), more.merged.end());
    cells.hiddenRows += more.hiddenRows;
    return true;
}

void shapeSheet(Source& source, const ReadOptions& options, const SheetCells& cells, const Progress& progress)
{
    const auto packedRow = [&](std::size_t row) { return cells.rows.packed(row).substr(cells.emptyColumns); };
    const auto countOf = [](std::string_view packed) {
        return std::size_t(std::ranges::count(packed, Table::separator)) + 1;
    };
    // The header is judged among rows of one length, as if the sheet had been saved as CSV.
    const std::size_t judged = std::min<std::size_t>(cells.lines.size(), 200);
    std::size_t width = 0;
    for (std::size_t row = 0; row < judged; ++row)
        width = std::max(width, countOf(packedRow(row)));

    TableShaper grid(source, options, TableShaper::Origin::Sheet);
    for (std::size_t row = 0; row < cells.lines.size(); ++row) {
        progress.check();
        if (row > 0 && cells.lines[row] > cells.lines[row - 1] + 1)
            grid.addPacked(cells.lines[row] - 1, {}, 1);
        std::string packed(packedRow(row));
        if (row < judged || width < 200)
            packed.append(width - std::min(width, countOf(packed)), Table::separator);
        grid.addPacked(cells.lines[row], packed, countOf(packed));
    }
    grid.finish();
}

} // namespace

Match sniffXlsx(const Probe& probe)
{
    if (probe.start.starts_with("\xd0\xcf\x11\xe0"))
        return Match::Certain;
    return probe.start.starts_with("PK\3\4") ? Match::Likely : Match::No;
}

void readXlsx(Source& source, const ReadOptions& options, const Progress& progress)
{
    Workbook book(source.path, progress);
    for (const Workbook::Sheet& sheet : book.sheets())
        source.sheets.push_back(sheet.name);

    SheetCells cells;
    for (const Workbook::Sheet& sheet : options.sheet.empty()
                                            ? likeliestSheets(book.sheets())
                                            : std::vector{chosenSheet(book, source, options.sheet)}) {
        if (sheet.isHidden && !cells.lines.empty())
            break;
        SheetCells found = book.read(sheet);
        if (source.sheet.empty() || found.lines.size() > cells.lines.size()) {
            cells = std::move(found);
            source.sheet = sheet.name;
        }
        if (cells.lines.size() > 1)
            break;
    }
    std::vector<std::string> taken{source.sheet};
    for (const Workbook::Sheet& sheet : book.sheets()) {
        if (options.sheet.empty() && !sheet.isHidden && sheet.name != source.sheet &&
            continueSheet(cells, book.read(sheet)))
            taken.push_back(sheet.name);
    }
    shapeSheet(source, options, cells, progress);

    if (source.sheets.size() > 1 && source.table.rowCount() == 0)
        throw Error({FileOption::Sheet, "Choose another"},
                    "{} has no items on the sheet {}. Choose another: {}.", shownName(source.path),
                    excerpt(source.sheet), excerptList(source.sheets));
    if (source.sheets.size() > 1 && options.sheet.empty())
        source.warnings.push_back(
            {0,
             fmt::format("{} To read {}, choose it: {}.",
                         taken.size() == 1
                             ? fmt::format("Only the sheet {} was read.", excerpt(source.sheet))
                             : fmt::format("The sheets {} have the same header, and were read as one table.",
                                           excerptList(taken)),
                         taken.size() == 1 ? "another" : "one alone", excerptList(source.sheets)),
             {FileOption::Sheet, "choose it"}});
    if (cells.hiddenRows > 0)
        warn(source,
             "Hidden or filtered rows were read like the others ({} of them). Delete them if they are not "
             "items.",
             cells.hiddenRows);
    warnOfLines(source, cells.unsolved,
                "A formula has no saved result, and was read as empty. Open the workbook in a spreadsheet "
                "and save it.");
    warnOfLines(source, cells.merged,
                "A merged cell spans several rows, and only the first has its value. If it is meant for all, "
                "unmerge it and fill it down.");
}

} // namespace plateau
