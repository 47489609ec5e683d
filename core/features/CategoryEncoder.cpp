#include "core/features/CategoryEncoder.h"

#include "core/data/Cells.h"

namespace plateau {

CategoryEncoder::CategoryEncoder(const Table& table, std::size_t column, float weight)
    : m_column(column)
    , m_weight(weight)
{
    TermCounts counts;
    for (const std::size_t row : spreadRows(table.rowCount(), 100'000))
        ++counts[std::string(trimmed(table.cell(row, column)))];
    if (counts.size() > 1)
        m_values = Vocabulary(counts, 1, 1000);
}

void CategoryEncoder::encode(const EncoderInput& input, std::vector<Feature>& features) const
{
    if (const auto index = m_values.find(trimmed(input.cells[m_column])))
        features.push_back({*index, m_weight});
}

Description CategoryEncoder::describe(std::span<const Column> columns) const
{
    return {{"kind", "categorical"},
            {"column", columns[m_column].name},
            {"weight", m_weight},
            {"values", m_values.terms()}};
}

CategoryEncoder::CategoryEncoder(const Description& state, std::span<const Column> columns)
    : m_column(describedColumn(columns, propertyOf<std::string>(state, "column")))
    , m_values(propertyOf<std::vector<std::string>>(state, "values"))
    , m_weight(float(propertyOf<double>(state, "weight")))
{
}

} // namespace plateau
