#pragma once

#include "core/data/Table.h"

#include <optional>

namespace plateau {

/// Where numbers lie in their columns, judged by a sample of the rows.
class ColumnSpread
{
public:
    ColumnSpread() = default;
    explicit ColumnSpread(const Table& sample);

    /// The share of the column's numbers that are below the cell's, counting equal ones half. Nothing unless
    /// the column is numeric and varies, and the cell holds a number.
    [[nodiscard]] std::optional<double> placeOf(std::size_t column, std::string_view cell) const;

private:
    std::vector<Column> m_columns;
    std::vector<std::vector<double>> m_sorted;
};

} // namespace plateau
