#include "core/data/ColumnSpread.h"

#include "core/data/Cells.h"

#include <algorithm>

namespace plateau {

ColumnSpread::ColumnSpread(const Table& sample)
    : m_columns(sample.columns)
    , m_sorted(m_columns.size())
{
    const std::vector<std::size_t> numeric = columnsWith(m_columns, Role::Numeric);
    std::vector<std::string_view> cells;
    for (std::size_t row = 0; row < sample.rowCount(); ++row) {
        sample.split(row, cells);
        for (const std::size_t column : numeric) {
            if (const std::optional<double> number =
                    parseNumber(cells[column], m_columns[column].decimalComma))
                m_sorted[column].push_back(*number);
        }
    }
    for (std::vector<double>& numbers : m_sorted)
        std::ranges::sort(numbers);
}

std::optional<double> ColumnSpread::placeOf(std::size_t column, std::string_view cell) const
{
    if (column >= m_sorted.size() || m_sorted[column].empty() ||
        m_sorted[column].front() == m_sorted[column].back())
        return std::nullopt;
    const std::optional<double> number = parseNumber(cell, m_columns[column].decimalComma);
    if (!number)
        return std::nullopt;
    const std::vector<double>& numbers = m_sorted[column];
    const auto equal = std::ranges::equal_range(numbers, *number);
    return (double(equal.begin() - numbers.begin()) + double(equal.size()) / 2) / double(numbers.size());
}

} // namespace plateau
