#include "core/features/VectorEncoder.h"

#include "core/data/Pairs.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace plateau {

VectorEncoder::VectorEncoder(const Table& table, std::size_t column, float weight, const Progress& progress)
    : m_column(column)
    , m_weight(weight)
{
    std::unordered_map<std::int32_t, double> largest;
    std::vector<Pair> pairs;
    std::size_t values = 0;
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        progress.check();
        readPairs(table.cell(row, column), pairs);
        for (const Pair& pair : pairs) {
            if (pair.value == 0)
                continue;
            double& scale = largest[pair.index];
            scale = std::max({scale, std::abs(pair.value), 1.0});
            ++values;
        }
    }
    for (const auto& entry : largest)
        m_indices.push_back(entry.first);
    std::ranges::sort(m_indices);
    for (const std::int32_t index : m_indices)
        m_scales.push_back(largest[index]);
    m_filled = values / std::max<std::size_t>(table.rowCount(), 1);
}

void VectorEncoder::encode(const EncoderInput& input, std::vector<Feature>& features) const
{
    std::vector<Pair> pairs;
    readPairs(input.cells[m_column], pairs);
    for (const Pair& pair : pairs) {
        const auto found = std::ranges::lower_bound(m_indices, pair.index);
        if (found == m_indices.end() || *found != pair.index)
            continue;
        const auto at = std::size_t(found - m_indices.begin());
        features.push_back(
            {std::int32_t(at), m_weight * float(std::clamp(pair.value / m_scales[at], -5.0, 5.0))});
    }
}

Description VectorEncoder::describe(std::span<const Column> columns) const
{
    return {{"kind", "vector"},   {"column", columns[m_column].name},
            {"weight", m_weight}, {"indices", numberList(m_indices)},
            {"scales", m_scales}, {"filled", double(m_filled)}};
}

VectorEncoder::VectorEncoder(const Description& state, std::span<const Column> columns)
    : m_column(describedColumn(columns, propertyOf<std::string>(state, "column")))
    , m_scales(propertyOf<Property::Numbers>(state, "scales"))
    , m_filled(std::size_t(propertyOf<double>(state, "filled")))
    , m_weight(float(propertyOf<double>(state, "weight")))
{
    for (const double index : propertyOf<Property::Numbers>(state, "indices"))
        m_indices.push_back(std::int32_t(index));
    m_scales.resize(m_indices.size(), 1);
}

} // namespace plateau
