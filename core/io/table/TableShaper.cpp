#include "core/io/table/TableShaper.h"

#include "core/data/Cells.h"
#include "core/io/Limits.h"
#include "core/io/Warnings.h"
#include "core/io/files/FileBytes.h"
#include "core/io/table/ColumnNames.h"
#include "core/io/table/ColumnProfile.h"
#include "core/io/table/HeaderRows.h"
#include "core/io/table/Layouts.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>
#include <set>

namespace plateau {
namespace {

constexpr std::size_t mostNotes = 12;

/// The position of the last filled cell, from 1.
std::size_t extentOf(std::string_view packed)
{
    const std::vector<std::string_view> cells = splitPacked(packed);
    std::size_t extent = cells.size();
    while (extent > 0 && trimmed(cells[extent - 1]).empty())
        --extent;
    return extent;
}

std::string_view firstCellOf(std::string_view packed)
{
    return trimmed(packed.substr(0, packed.find(Table::separator)));
}

bool isNearlyEmpty(std::string_view packed, std::size_t width)
{
    const std::size_t most = std::clamp<std::size_t>(width / 3, 1, 2);
    return width > 1 && filledCells(packed, most + 1) <= most;
}

bool isTotalRow(std::string_view packed)
{
    const std::string_view first = firstCellOf(packed);
    if (first.size() < 3 || first.size() > 12 || first.find_first_of("TtSsGg") != 0)
        return false;
    const std::string name = plainName(first);
    if (name != "total" && name != "totals" && name != "sum" && name != "grand_total")
        return false;
    const std::vector<std::string_view> cells = splitPacked(packed);
    return cells.size() > 2 && std::all_of(cells.begin() + 1, cells.end(), [](std::string_view cell) {
               return isMissing(cell) || isNumberCell(cell);
           });
}

/// Whether a number in the row is the sum of its column, but for rounding.
bool sumsAColumn(std::string_view packed, const Table& table)
{
    const std::vector<std::string_view> cells = splitPacked(packed);
    for (std::size_t column = 1; column < std::min(cells.size(), table.columns.size()); ++column) {
        for (const bool hasComma : {false, true}) {
            const std::optional<double> total = parseNumber(cells[column], hasComma);
            double sum = 0;
            for (std::size_t row = 0; total && row < table.rowCount(); ++row)
                sum += parseNumber(table.cell(row, column), hasComma).value_or(0);
            if (total && std::abs(sum - *total) <= 0.01 * std::abs(sum))
                return true;
        }
    }
    return false;
}

/// As in "(30 rows)", or "Total" beside 30.
bool countsRowsAbove(std::string_view packed, const Table& table)
{
    static const QRegularExpression count(
        R"(^\W*(?|(?:total|count|n|rows|records)\W+(\d+)|(\d+) (?:rows?|records?)(?: \w+)?)\W*$)",
        QRegularExpression::CaseInsensitiveOption);
    const QString words =
        QString::fromLatin1(packed.substr(0, 100)).replace(QLatin1Char(Table::separator), ' ');
    return count.match(words).captured(1).toULongLong() == table.rowCount();
}

bool isUnderNumbers(const Table& table)
{
    return table.rowCount() > 0 && isNumberCell(table.cell(0, 0)) &&
           isNumberCell(table.cell(table.rowCount() - 1, 0));
}

bool startsLikeNote(std::string_view cell)
{
    const std::string name = plainName(cell.substr(0, 20)) + '_';
    const bool hasColon = cell.substr(0, 30).find(':') != std::string_view::npos;
    return cell.starts_with("Exported on ") || cell.starts_with("Generated on ") || cell.starts_with("# ") ||
           cell.starts_with('*') || cell.starts_with("©") ||
           std::ranges::any_of(std::initializer_list<std::string_view>{"source_", "note_", "notes_", "total_",
                                                                       "generated_", "exported_"},
                               [&](std::string_view word) { return hasColon && name.starts_with(word); });
}

} // namespace

std::vector<std::string> makeNamesUnique(std::vector<Column>& columns)
{
    std::set<std::string> given;
    for (const Column& column : columns)
        given.insert(column.name);
    std::map<std::string, std::size_t> uses;
    std::vector<std::string> repeated;
    for (std::size_t position = 0; position < columns.size(); ++position) {
        std::string& name = columns[position].name;
        if (trimmed(name).empty()) {
            name = fmt::format("Column {}", position + 1);
            if (given.insert(name).second)
                continue;
            uses.emplace(name, 0);
        } else if (uses[name]++ == 0) {
            continue;
        } else if (uses[name] == 2) {
            repeated.push_back(name);
        }
        const std::string stem = name;
        for (std::size_t number = std::max<std::size_t>(uses[stem], 2); !given.insert(name).second; ++number)
            name = fmt::format("{} ({})", stem, number);
    }
    return repeated;
}

TableShaper::TableShaper(Source& source, const ReadOptions& options, Origin origin)
    : m_source(source)
    , m_wantsHeader(options.header)
    , m_joinsProject(options.joinsProject)
    , m_origin(origin)
{
}

void TableShaper::add(std::size_t line, std::span<const std::string> cells)
{
    std::string packed;
    for (const std::string& cell : cells) {
        packed += cell;
        packed += Table::separator;
    }
    addPacked(line, std::string_view(packed).substr(0, packed.size() - 1), cells.size());
}

void TableShaper::addPacked(std::size_t line, std::string_view packed, std::size_t count)
{
    checkLimits(line, packed, count);
    if (filledCells(packed, 1) == 0) {
        m_afterBlank = true;
        return;
    }
    const bool afterBlank = std::exchange(m_afterBlank, false);
    if (m_isShaped) {
        take(line, packed, count, afterBlank);
        return;
    }
    m_start.push_back({line, std::string(packed), count, afterBlank});
    if (m_start.size() >= (count > 5000 ? 20 : 200))
        shapeStart();
}

void TableShaper::checkLimits(std::size_t line, std::string_view packed, std::size_t count) const
{
    const auto refuse = [&](std::string_view what, std::size_t limit, std::string_view unit,
                            std::string_view remedy) {
        throw Error("{}, line {}: {} is past the limit of {} {}. {}", shownName(m_source.path), line, what,
                    limit, unit, remedy);
    };
    if (count > limits::columns)
        refuse("the row", limits::columns, "columns", "Check the separator, or use a sparse format.");
    if (packed.size() > limits::rowBytes)
        refuse("the row", limits::rowBytes / limits::mebibyte, "MiB", "Shorten it.");
    if (packed.size() > limits::cellBytes &&
        std::ranges::max(splitPacked(packed), {}, &std::string_view::size).size() > limits::cellBytes)
        refuse("a cell", limits::cellBytes / limits::mebibyte, "MiB",
               "Shorten it, or look for an unclosed quotation mark.");
    if (m_source.table.rowCount() >= limits::rows)
        refuse("the file", limits::rows, "rows", "Split it.");
}

void TableShaper::shapeStart()
{
    m_isShaped = true;
    if (m_start.empty())
        return;
    const TableStart start = findTableStart(m_start, m_wantsHeader);
    for (const PendingRow& title : std::span(m_start).first(start.row))
        m_source.warnings.push_back(
            {title.line,
             fmt::format("{} stands above the table, and was left out as a title.", excerpt(title.packed))});

    m_source.header = start.isHeader;
    auto rows = std::span<const PendingRow>(m_start).subspan(start.row + (start.isHeader ? 1 : 0));
    const HeaderRows further =
        start.isHeader ? findHeaderRows(m_start[start.row].packed, rows) : HeaderRows();
    for (const PendingRow& row : rows.first(further.count))
        m_source.warnings.push_back(
            {row.line, fmt::format("{} stands between the header and the items, and was left out as {}.",
                                   excerpt(row.packed), further.kind)});
    rows = rows.subspan(further.count);
    m_top = {m_start[start.row].count, rows.empty() ? 0 : rows.front().line};
    m_mostCells = usualCount(rows);
    if (start.isHeader) {
        takeHeader(m_start[start.row], rows);
        if (further.namesColumns)
            nameBlankColumns(m_start[start.row + 1].packed);
        if (start.row > 0 && filledCells(m_start[start.row - 1].packed) > 1)
            nameBlankColumns(m_start[start.row - 1].packed);
        m_source.declaredRoles =
            further.roles.empty() ? takeOrangePrefixes(m_source.table.columns) : further.roles;
        if (!m_wantsHeader && m_top.cells == 1 && !isCommonColumnName(trimmed(m_header)) && !rows.empty() &&
            !parseNumber(rows.front().packed))
            m_source.warnings.push_back(
                {m_start[start.row].line, fmt::format("{} was taken for the name of the column. If it is an "
                                                      "item, say that the file has no header.",
                                                      excerpt(m_header))});
    } else if (!m_wantsHeader) {
        m_source.warnings.push_back(
            {rows.front().line,
             "The first row looks like data, so it is an item and the columns are numbered. If "
             "it names the columns, say that the file has a header.",
             {FileOption::Header, "say that the file has a header"}});
    }
    std::vector<Column>& columns = m_source.table.columns;
    for (const PendingRow& row : rows) {
        if (row.count <= m_mostCells)
            columns.resize(std::max(columns.size(), extentOf(row.packed)));
    }
    if (m_source.delimiter && !columns.empty() &&
        std::size_t(std::ranges::count(rows, m_mostCells, &PendingRow::count)) >= previewRows)
        m_mender.emplace(columns.size(), *m_source.delimiter, rows);
    for (const PendingRow& row : rows)
        take(row.line, row.packed, row.count, row.afterBlank);
    m_start.clear();
}

void TableShaper::takeHeader(const PendingRow& header, std::span<const PendingRow> below)
{
    m_header = header.packed;
    std::vector<Column>& columns = m_source.table.columns;
    for (const std::string_view name : splitPacked(header.packed))
        columns.push_back({std::string(trimmed(name))});
    columns.resize(extentOf(header.packed));

    const auto longer = std::size_t(std::ranges::count_if(below, [&](const PendingRow& row) {
        return row.count == m_mostCells && extentOf(row.packed) > header.count;
    }));
    if (m_origin == Origin::Sheet || longer < 2 || longer * 10 < below.size() * 9) {
        m_mostCells = header.count;
        return;
    }
    // R writes row names without a name for their column.
    std::set<std::string_view> firstCells;
    for (const PendingRow& row : below)
        firstCells.insert(firstCellOf(row.packed));
    const bool hasRowNames = m_mostCells == header.count + 1 && firstCells.size() == below.size() &&
                             !isCommonColumnName(columns[0].name) &&
                             std::ranges::all_of(firstCells, [](std::string_view cell) {
                                 return cell.find_first_of(".,") == std::string_view::npos;
                             });
    const bool isNumbered = m_mostCells == header.count + 1 && firstCellOf(below[0].packed) == "1" &&
                            firstCellOf(below[1].packed) == "2" && !isIdName(columns[0].name);
    if (hasRowNames || isNumbered)
        columns.insert(columns.begin(), Column());
    m_source.warnings.push_back(
        {header.line,
         fmt::format("The header has {} names, but the rows have {} cells. The {} taken to have no name. If "
                     "that is wrong, complete the header.",
                     header.count, m_mostCells,
                     hasRowNames || isNumbered ? "first column was" : "columns at the end were")});
}

/// Columns that the header leaves blank may have their names in a row above or below it.
void TableShaper::nameBlankColumns(std::string_view packed)
{
    std::vector<Column>& columns = m_source.table.columns;
    columns.resize(std::max(columns.size(), std::min(extentOf(packed), m_mostCells)));
    for (Column& column : columns) {
        if (const std::string_view name = trimmed(takeUntil(packed, Table::separator)); column.name.empty())
            column.name = name;
    }
}

void TableShaper::take(std::size_t line, std::string_view packed, std::size_t count, bool afterBlank)
{
    const std::size_t width = m_source.table.columns.size();
    if (width > 1 && packed == m_header) {
        m_headerLines.push_back(line);
    } else if (isNearlyEmpty(packed, width) || isTotalRow(packed) ||
               (afterBlank && startsLikeNote(firstCellOf(packed)) && count != width)) {
        if (m_held.size() == mostNotes)
            storeHeld();
        m_held.push_back({line, std::string(packed), count, afterBlank});
    } else {
        storeHeld();
        m_gaps += afterBlank ? 1 : 0;
        store(line, packed, count);
    }
}

void TableShaper::storeHeld()
{
    for (const PendingRow& row : m_held) {
        ++m_sparseRows;
        m_gaps += row.afterBlank ? 1 : 0;
        store(row.line, row.packed, row.count);
    }
    m_held.clear();
}

void TableShaper::store(std::size_t line, std::string_view packed, std::size_t count)
{
    std::vector<Column>& columns = m_source.table.columns;
    if (count < columns.size() && m_origin != Origin::Sheet)
        m_shortLines.push_back(line);
    if (count > columns.size()) {
        const std::size_t extent = extentOf(packed);
        if (m_origin != Origin::Sheet && count > m_mostCells && extent > columns.size()) {
            // Cells that pad every row are none of the extra ones.
            for (std::size_t padding = columns.size();
                 padding < m_mostCells && packed.ends_with(Table::separator); ++padding)
                packed.remove_suffix(1);
            const std::optional<std::string> mended = m_mender ? m_mender->mended(packed) : std::nullopt;
            if (mended)
                m_source.table.appendPacked(*mended);
            (mended ? m_mendedLines : m_longLines).push_back(line);
            return;
        }
        columns.resize(std::max(columns.size(), extent));
        for (; count > columns.size(); --count)
            packed = packed.substr(0, packed.rfind(Table::separator));
    }
    m_source.table.appendPacked(packed);
}

/// Whether the notes under the table start with `row`, which is held. An unlabeled item at the end of a
/// file is nearly empty too, so it takes more than that.
bool TableShaper::isNote(const PendingRow& row) const
{
    const Table& table = m_source.table;
    if (table.rowCount() == 0)
        return false;
    const std::string_view cell = firstCellOf(row.packed);
    if (countsRowsAbove(row.packed, table))
        return true;
    if (isTotalRow(row.packed))
        return sumsAColumn(row.packed, table);
    if (cell == "```")
        return true;
    if (isNumberCell(cell))
        return false;
    const auto holdsAtBothEnds = [&](const auto& test) {
        return test(table.cell(0, 0)) && test(table.cell(table.rowCount() - 1, 0));
    };
    const bool isShort =
        m_origin != Origin::Sheet && row.count < table.columns.size() && m_shortLines.empty();
    const bool isApart = row.afterBlank && m_gaps * 4 <= table.rowCount();
    const bool isUnusual = table.columns.size() > 2 && m_sparseRows == 0;
    const bool isScattered =
        m_origin == Origin::Sheet && table.columns.size() > 3 && m_held.size() > 2 &&
        std::ranges::none_of(
            m_held, [](const PendingRow& other) { return isNumberCell(firstCellOf(other.packed)); }) &&
        std::ranges::any_of(m_held, [&](const PendingRow& other) {
            return firstCellOf(other.packed).empty() != cell.empty();
        });
    const bool isWorded = startsLikeNote(cell);
    const bool isNoNumber = !isMissing(cell) && isUnderNumbers(table);
    // Under a column of sentences, one more is an item without its other cells.
    if (!cell.empty() && holdsAtBothEnds([](std::string_view text) { return wordCount(text) > 2; }))
        return isApart && isWorded;
    // Any other row may be an untidy item, unless it is a phrase under a column of numbers or single words.
    const bool isForeign = wordCount(cell) > (isNoNumber ? 1 : 2) &&
                           holdsAtBothEnds([](std::string_view text) { return wordCount(text) == 1; });
    return (isApart && isWorded) || (isUnusual && isScattered) ||
           ((isWorded || (isApart && isForeign)) && (isShort || isUnusual || isNoNumber));
}

void TableShaper::finish()
{
    if (!m_isShaped)
        shapeStart();
    const auto notes = std::ranges::find_if(m_held, [&](const PendingRow& row) { return isNote(row); });
    for (const PendingRow& note : std::span(notes, m_held.end()))
        m_source.warnings.push_back(
            {note.line, fmt::format("{} stands under the table, and was left out as a note. If it is an "
                                    "item, move it up among the rows.",
                                    excerpt(note.packed))});
    m_held.erase(notes, m_held.end());
    for (const PendingRow& row : m_held) {
        if (m_sparseRows == 0 && isUnderNumbers(m_source.table) && !isNumberCell(firstCellOf(row.packed)) &&
            wordCount(row.packed) > 1)
            m_source.warnings.push_back(
                {row.line, fmt::format("{} is unlike the rows above it, but was read as an "
                                       "item. If it is a note, delete it.",
                                       excerpt(row.packed))});
    }
    storeHeld();

    // Only Orange's header states a label here, and it writes ? where there is none.
    for (const auto& entry : m_source.declaredRoles) {
        if (entry.second == Role::Label)
            rewriteRows(m_source.table, [&](std::size_t, std::vector<std::string>& cells) {
                if (entry.first < cells.size() && cells[entry.first] == "?")
                    cells[entry.first].clear();
                return true;
            });
    }

    const std::size_t width = m_source.table.columns.size();
    if (m_origin != Origin::Sample) {
        const std::string tooLong = fmt::format("The row has more than the table's {} cells. Put quotation "
                                                "marks around any cell that holds the separator.",
                                                width);
        if (m_joinsProject || m_longLines.size() > 1)
            refuseLines(m_source, m_longLines, tooLong);
        refuseUnlessSlip(m_source, m_longLines, tooLong);
    }
    warnOfLines(m_source, m_mendedLines,
                "A text holds the separator, and has no quotation marks. Its pieces were joined.");
    warnOfLines(
        m_source, m_shortLines,
        fmt::format("The row has fewer than the table's {} cells. The rest were taken as empty.", width));
    warnOfLines(m_source, m_headerLines, "The row repeats the header, and was left out.");
    for (const std::string& name : makeNamesUnique(m_source.table.columns))
        warn(m_source, "Several columns are called {}. The later ones were numbered.", excerpt(name));
}

} // namespace plateau
