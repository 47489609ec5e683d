#include "core/io/table/TableStart.h"

#include "core/data/Cells.h"
#include "core/data/Table.h"
#include "core/io/table/ColumnNames.h"
#include "core/io/table/ColumnProfile.h"

#include <QStringList>

#include <QRegularExpression>
#include <algorithm>
#include <map>
#include <set>

namespace plateau {
namespace {

enum class RowKind { Data, Unclear, Header };

using CellRows = std::vector<std::vector<std::string_view>>;

bool isValueCell(std::string_view cell)
{
    return isNumberCell(cell) || isDate(cell);
}

/// 0, 1, 2 as pandas names columns, or a run of years.
bool countsUp(std::span<const std::string_view> cells)
{
    std::vector<double> numbers;
    for (const std::string_view cell : cells) {
        if (const std::optional<double> number = parseNumber(cell)) {
            if (cell.find('.') != std::string_view::npos ||
                (!numbers.empty() && *number != numbers.back() + 1))
                return false;
            numbers.push_back(*number);
        }
    }
    return numbers.size() >= 3 && (numbers[0] == 0 || (numbers[0] >= 1800 && numbers[0] <= 2100));
}

/// What one cell says about its row, given the cells below it. Only a word above values is proof.
RowKind judgeCell(std::string_view cell, std::span<const std::string_view> below)
{
    if (isMissing(cell))
        return RowKind::Unclear;
    if (std::ranges::find(below, cell) != below.end())
        return RowKind::Data;
    if (isCommonColumnName(cell))
        return RowKind::Header;
    const auto values = std::size_t(std::ranges::count_if(below, isValueCell));
    if (values > 0 && values * 10 >= below.size() * 8)
        return isValueCell(cell) ? RowKind::Data : RowKind::Header;
    const bool isSentence =
        wordCount(cell) >= 5 || (cell.size() > 12 && (cell.ends_with('.') || cell.ends_with('!')));
    // A sentence over a few short answers is what was asked.
    const auto isShort = [](std::string_view other) { return wordCount(other) <= 3; };
    const bool isWorded = isSentence && !(cell.front() >= 'a' && cell.front() <= 'z') && !cell.ends_with('.');
    if (isWorded && below.size() >= 8 && std::ranges::all_of(below, isShort) &&
        std::set(below.begin(), below.end()).size() * 3 <= below.size())
        return RowKind::Header;
    // So is a question to the reader, over texts that are none.
    static const QRegularExpression reader(
        R"(\b(you|your|please|Sie|Ihre?[mnrs]?|vous|votre|vos|usted|su)\b|[您你])",
        QRegularExpression::CaseInsensitiveOption);
    if (isQuestion(cell) && std::ranges::count_if(below, isQuestion) * 5 <= std::ssize(below) &&
        reader.match(QString::fromUtf8(cell)).hasMatch())
        return RowKind::Unclear;
    return isSentence || isImagePath(cell) ? RowKind::Data : RowKind::Unclear;
}

/// `mustBeAll`: it is a header only if none of its cells is like data.
RowKind judgeRow(const CellRows& rows, std::size_t row, bool mustBeAll = false)
{
    const std::vector<std::string_view>& cells = rows[row];
    const std::size_t end = std::min(rows.size(), row + 100);
    // Files joined end to end repeat their header.
    std::vector<std::size_t> others;
    for (std::size_t other = row + 1; other < end; ++other) {
        if (rows[other] != cells)
            others.push_back(other);
    }
    if (countsUp(cells) && !others.empty() && !countsUp(rows[others.front()]))
        return RowKind::Header;

    const auto asksAnything = [&](std::size_t other) { return std::ranges::any_of(rows[other], isQuestion); };
    if (cells.size() > 1 && std::ranges::all_of(cells, isQuestion) &&
        std::ranges::count_if(others, asksAnything) * 3 < std::ssize(others))
        return RowKind::Header;

    // A phrase above a lone column is its first text, unless it has a word such as "review" in it.
    if (cells.size() == 1 && wordCount(cells[0]) > 1 && !isQuestion(cells[0]) && !others.empty() &&
        wordCount(rows[others.front()][0]) > 1 &&
        std::ranges::none_of(QString::fromUtf8(cells[0]).split(' '),
                             [](const QString& word) { return isCommonColumnName(word.toStdString()); }))
        return RowKind::Data;

    int likeness = 0;
    bool hasName = false;
    for (std::size_t column = 0; column < std::min<std::size_t>(cells.size(), 500); ++column) {
        std::vector<std::string_view> below;
        for (const std::size_t other : others) {
            if (column < rows[other].size() && !isMissing(rows[other][column]))
                below.push_back(rows[other][column]);
        }
        const RowKind kind = judgeCell(cells[column], below);
        if (kind == (mustBeAll ? RowKind::Data : RowKind::Header))
            return kind;
        hasName = hasName || kind == RowKind::Header;
        if (kind == RowKind::Data)
            ++likeness;
        else if (!cells[column].empty() && !below.empty() &&
                 std::set(below.begin(), below.end()).size() * 8 <= below.size())
            --likeness;
    }
    if (hasName || (isCommonColumnName(cells.back()) && cells.size() > 500))
        return RowKind::Header;
    return likeness > 0 ? RowKind::Data : RowKind::Unclear;
}

/// Whether `row` has questions, or the headings of groups of columns, over the names in the next row.
bool standsOverNames(const CellRows& rows, std::size_t row)
{
    constexpr std::size_t fewestItems = 2;
    if (row + 1 + fewestItems >= rows.size())
        return false;
    const std::vector<std::string_view>& upper = rows[row];
    const std::vector<std::string_view>& lower = rows[row + 1];
    if (lower.size() < 2 || lower == upper || std::ranges::any_of(lower, isQuestion) ||
        std::ranges::any_of(lower, isValueCell))
        return false;
    const auto names = [](const std::vector<std::string_view>& cells) {
        return std::ranges::count_if(cells, isCommonColumnName);
    };
    // The first column may be an index without a name.
    const auto isFull = [](const std::vector<std::string_view>& cells) {
        return std::set(cells.begin(), cells.end()).size() == cells.size() &&
               std::count(cells.begin() + 1, cells.end(), "") == 0;
    };
    const bool asks = std::ranges::any_of(upper, isQuestion) &&
                      std::ranges::none_of(lower, [](std::string_view cell) { return wordCount(cell) > 1; });
    const bool isLikelier =
        names(lower) > names(upper) + (isFull(upper) && !asks && names(upper) > 0 ? 1 : 0) ||
        (names(lower) == names(upper) && isFull(lower) && !lower[0].empty() && (asks || !isFull(upper)));
    if (!isLikelier)
        return false;
    // Where no name is a common one, a single word over sentences must do.
    bool namesTexts = false;
    for (std::size_t column = 0; column < lower.size(); ++column) {
        const auto isText = [&](const std::vector<std::string_view>& cells) {
            return column < cells.size() && wordCount(cells[column]) > 3;
        };
        namesTexts =
            namesTexts || (wordCount(lower[column]) == 1 &&
                           std::ranges::all_of(std::span(rows).subspan(row + 2, fewestItems), isText));
    }
    const RowKind kind = judgeRow(rows, row + 1, true);
    return kind == RowKind::Header || (kind == RowKind::Unclear && namesTexts && names(upper) == 0);
}

} // namespace

std::vector<std::string_view> splitPacked(std::string_view packed)
{
    std::vector<std::string_view> cells;
    splitPackedInto(packed, cells);
    return cells;
}

void splitPackedInto(std::string_view packed, std::vector<std::string_view>& cells)
{
    for (cells.clear();;) {
        const std::size_t end = packed.find(Table::separator);
        cells.push_back(packed.substr(0, end));
        if (end == std::string_view::npos)
            return;
        packed.remove_prefix(end + 1);
    }
}

std::size_t filledCells(std::string_view packed, std::size_t enough)
{
    std::size_t filled = 0;
    while (!packed.empty() && filled < enough)
        filled += trimmed(takeUntil(packed, Table::separator)).empty() ? 0 : 1;
    return filled;
}

std::size_t usualCount(std::span<const PendingRow> rows)
{
    std::map<std::size_t, std::size_t> tally;
    for (const PendingRow& row : rows)
        ++tally[row.count];
    const auto usual = std::ranges::max_element(
        tally, {}, [](const auto& entry) { return std::pair(entry.second, entry.first); });
    return usual == tally.end() ? 0 : usual->first;
}

TableStart findTableStart(std::span<const PendingRow> rows, std::optional<bool> header)
{
    if (header == false)
        return {0, false};

    CellRows cells;
    std::vector<std::size_t> fills;
    for (const PendingRow& row : rows) {
        cells.push_back(splitPacked(row.packed));
        std::ranges::transform(cells.back(), cells.back().begin(), trimmed);
        fills.push_back(filledCells(row.packed));
    }
    const std::size_t width = usualCount(rows);
    // One overlong row must not make the ordinary ones look thin.
    const std::size_t fullest = std::min(std::ranges::max(fills), width > 1 ? width : SIZE_MAX);
    // A row that starts with a hashtag and has all its cells is an item.
    const auto isComment = [&](std::size_t row) {
        const std::string_view cell = cells[row][0];
        const bool isHashtag = cell.size() > 1 && cell[1] != ' ' && cell[1] != '#';
        return cell.starts_with('#') && (rows[row].count != width || (fills[row] == 1 && !isHashtag));
    };
    const auto isThin = [&](std::size_t row) {
        const bool namesAllButIndex = rows[row].count == 2 && cells[row][0].empty();
        return isComment(row) || (fills[row] * 2 <= fullest && !namesAllButIndex &&
                                  (fills[row] == 1 || fills[row] * 2 < fullest));
    };
    const auto decide = [&](std::size_t row) {
        return TableStart{row, header.value_or(judgeRow(cells, row) != RowKind::Data)};
    };

    const std::size_t reach = std::min<std::size_t>(rows.size() - 1, 40);
    std::size_t first = 0;
    while (first < reach && isThin(first) &&
           !(fills[first] > 1 && rows[first].count == width && judgeRow(cells, first) == RowKind::Header &&
             judgeRow(cells, first + 1) == RowKind::Data))
        ++first;

    if (standsOverNames(cells, first))
        return {first + 1, true};

    // A fuller title shows by the blank row or the comment sign that sets it apart from a clear header.
    for (std::size_t row = first + 1; row < std::min(reach, first + 6); ++row) {
        // Notes strewn over the cells above a full header need no blank row.
        const bool endsNotes = row > 1 && fills[row] == width && fills[row - 1] * 2 <= width &&
                               *std::max_element(fills.begin(), fills.begin() + std::ptrdiff_t(row)) < width;
        const bool isApart = endsNotes || rows[row].afterBlank || cells[row - 1][0].starts_with('#') ||
                             rows[row - 1].count + 1 < width;
        if (isApart && !isThin(row) && fills[row] >= fills[first] &&
            judgeRow(cells, row) == RowKind::Header && cells[row] != cells[first] &&
            std::ranges::none_of(cells[row], isValueCell) &&
            std::ranges::none_of(cells[first], isCommonColumnName))
            return {row, true};
    }
    if (first == 0 || (first == reach && isThin(first)))
        return decide(0);

    // Thin rows of full length may as well be items with empty cells, or a header with few names.
    const RowKind kind = judgeRow(cells, first);
    const bool areApart = rows[first].afterBlank || rows[first - 1].count < width || isComment(0);
    if (kind == RowKind::Header || (kind == RowKind::Unclear && fullest > 2))
        return {first, true};
    // Above sentences with no header, one more is an item without its other cells.
    if (!header && !rows[first].afterBlank && !isComment(0) && wordCount(cells[0][0]) > 1 &&
        wordCount(cells[first][0]) > 2)
        return {0, false};
    return decide(areApart && !isCommonColumnName(cells[0][0]) ? first : 0);
}

} // namespace plateau
