#include "core/io/sheets/SheetReader.h"

#include "core/io/Warnings.h"
#include "core/io/files/FileBytes.h"
#include "core/io/table/ColumnNames.h"
#include "core/io/table/Sheets.h"
#include "core/io/table/TableShaper.h"

#include <algorithm>
#include <set>
#include <tuple>

namespace plateau {
namespace {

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

    cells.hiddenRows += more.hiddenRows;
    return true;
}

/// Whether a sheet is plainly no list of items: a few lines of notes, or a legend of codes or columns.
bool explainsItems(const std::string& name, const SheetCells& cells)
{
    constexpr std::size_t mostNoteLines = 4;
    constexpr std::size_t mostLegendLines = 100;
    const std::size_t lines = cells.lines.size();
    if (lines < 2)
        return true;
    std::vector<std::string> names;
    for (const std::string_view cell :
         splitPacked(cells.rows.packed(fullestTopRow(cells)).substr(cells.emptyColumns)))
        names.push_back(plainName(cell));
    const auto namesTexts = [](const std::string& each) {
        return isTextName(each) && each != "description" && each != "question";
    };
    if (std::ranges::any_of(names, namesTexts))
        return isAside(name, SIZE_MAX);
    static const std::set<std::string> terms{"code", "value", "variable", "column", "field", "key", "term"};
    static const std::set<std::string> glosses{"meaning",     "definition", "explanation",
                                               "description", "name",       "label"};
    const bool isLegend = names.size() <= 3 && lines <= mostLegendLines &&
                          (terms.contains(names[0]) || labelNameRank(names[0])) &&
                          (names.size() == 1 || glosses.contains(names[1]));
    return isLegend || isAside(name, lines) || (names.size() == 1 && lines <= mostNoteLines);
}

/// Reads the sheets that hold items as one, and names them in `taken`. @throws UnchosenSheet.
SheetCells readItemSheets(std::span<const BookSheet> sheets, const Source& source,
                          std::vector<std::string>& taken)
{
    struct Candidate
    {
        std::string name;
        SheetCells cells;
        bool explains = false;
    };
    std::vector<Candidate> found;
    for (const bool isHidden : {false, true}) {
        for (const BookSheet& sheet : sheets) {
            if (sheet.isHidden != isHidden)
                continue;
            SheetCells cells = sheet.read();
            const bool explains = explainsItems(sheet.name, cells);
            found.push_back({sheet.name, std::move(cells), explains});
        }
        if (std::ranges::any_of(found, [](const Candidate& each) { return !each.cells.lines.empty(); }))
            break;
    }
    Candidate& main = *std::ranges::min_element(found, {}, [](const Candidate& each) {
        return std::tuple(each.explains, each.cells.lines.size() < 2, each.explains && isAside(each.name, 0),
                          each.cells.lines.empty());
    });
    taken = {main.name};
    std::vector<std::string> rivals = taken;
    for (const Candidate& other : found) {
        if (&other == &main)
            continue;
        const bool continues = continueSheet(main.cells, other.cells);
        if (continues)
            taken.push_back(other.name);
        if (continues || !other.explains)
            rivals.push_back(other.name);
    }
    if (rivals != taken)
        throw UnchosenSheet(source, rivals, "sheets");
    return std::move(main.cells);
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

BookSheet finishedSheet(std::string name, bool isHidden, SheetCells cells)
{
    return {std::move(name), isHidden,
            [kept = std::make_shared<SheetCells>(std::move(cells))] { return std::move(*kept); }};
}

void readSheets(Source& source, std::span<const BookSheet> sheets, const ReadOptions& options,
                const Progress& progress)
{
    if (sheets.empty())
        throw Error("{} has no sheet of cells. Choose a workbook that has one.", shownName(source.path));
    for (const BookSheet& sheet : sheets)
        source.sheets.push_back(sheet.name);

    std::vector<std::string> taken;
    if (!options.sheet.empty())
        taken = {source.sheets[chosenSheet(source, options.sheet)]};
    const SheetCells cells = taken.empty() ? readItemSheets(sheets, source, taken)
                                           : sheets[chosenSheet(source, options.sheet)].read();
    source.sheet = taken.front();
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
}

} // namespace plateau
