#include "core/io/table/LongRows.h"

#include "core/data/Cells.h"
#include "core/data/Table.h"
#include "core/io/table/ColumnProfile.h"

#include <algorithm>

namespace plateau {

LongRows::LongRows(std::size_t width, char delimiter, std::span<const PendingRow> sample)
    : m_columns(width)
    , m_delimiter(delimiter)
{
    for (const PendingRow& row : sample) {
        const std::vector<std::string_view> cells = splitPacked(row.packed);
        for (std::size_t at = 0; cells.size() == width && at < width; ++at) {
            if (isMissing(cells[at]))
                continue;
            Content& column = m_columns[at];
            column.values.emplace(trimmed(cells[at]));
            ++column.filled;
            column.numbers += isNumberCell(cells[at]) ? 1 : 0;
            column.phrases += wordCount(cells[at]) > 1 ? 1 : 0;
        }
    }
}

bool LongRows::Content::admits(std::string_view cell) const
{
    if (isMissing(cell) || values.contains(trimmed(cell)))
        return true;
    if (2 * numbers > filled)
        return isNumberCell(cell);
    return 2 * values.size() > filled;
}

std::optional<std::size_t> LongRows::tellingCells(std::string_view packed) const
{
    const std::vector<std::string_view> cells = splitPacked(packed);
    if (!std::ranges::equal(m_columns, cells, &Content::admits))
        return std::nullopt;
    std::size_t count = 0;
    for (std::size_t at = 0; at < cells.size(); ++at) {
        const Content& column = m_columns[at];
        const bool isStrict = 2 * column.numbers > column.filled || 2 * column.values.size() <= column.filled;
        count += isStrict && !isMissing(cells[at]) ? 1 : 0;
    }
    return count;
}

bool LongRows::hasClassWord(std::string_view packed) const
{
    return std::ranges::any_of(m_columns, [&](const Content& column) {
        const std::string_view cell = trimmed(takeUntil(packed, Table::separator));
        return column.numbers == 0 && 2 * column.values.size() <= column.filled &&
               column.values.contains(cell);
    });
}

std::optional<std::size_t> LongRows::splitColumn(std::span<const std::string_view> cells) const
{
    const std::size_t extra = cells.size() - m_columns.size();
    // The columns before `last` suit the cells counted from the left, and those after `first` from the right.
    std::size_t last = 0;
    while (last + 1 < m_columns.size() && m_columns[last].admits(cells[last]))
        ++last;
    std::size_t first = m_columns.size() - 1;
    while (first > 0 && m_columns[first].admits(cells[first + extra]))
        --first;
    std::vector<std::size_t> texts;
    for (std::size_t at = first; at <= last; ++at) {
        const Content& column = m_columns[at];
        if (2 * column.phrases > column.filled && 2 * column.values.size() > column.filled)
            texts.push_back(at);
    }
    return texts.size() == 1 ? std::optional(texts.front()) : std::nullopt;
}

std::optional<std::string> LongRows::mended(std::string_view packed) const
{
    const std::vector<std::string_view> cells = splitPacked(packed);
    const std::size_t extra = cells.size() - m_columns.size();
    const std::optional<std::size_t> column = splitColumn(cells);
    std::string row(cells.front());
    std::size_t joins = 0;
    for (std::size_t at = 1; at < cells.size(); ++at) {
        // Where the columns do not tell, a space does: it follows punctuation, and seldom a separator.
        const bool isPiece = column ? at > *column && at <= *column + extra : cells[at].starts_with(' ');
        joins += isPiece ? 1 : 0;
        row += isPiece ? m_delimiter : Table::separator;
        row += cells[at];
    }
    return joins == extra ? std::optional(row) : std::nullopt;
}

} // namespace plateau
