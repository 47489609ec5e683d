#pragma once

#include "core/base/Progress.h"
#include "core/data/Table.h"
#include "core/features/Encoder.h"

namespace plateau {

/// One column of `index:value` pairs, kept sparse. Feature i is weight × clamp(x / scale[i], ±5), where x
/// is the value at index[i], or 0. Other indices, and words that are no pair, are passed over.
class VectorEncoder final : public Encoder
{
public:
    VectorEncoder(const Table& table, std::size_t column, float weight, const Progress& progress = {});
    VectorEncoder(const Description& state, std::span<const Column> columns);

    [[nodiscard]] std::size_t width() const override { return m_indices.size(); }
    [[nodiscard]] std::size_t filled() const override { return m_filled; }
    void encode(const EncoderInput& input, std::vector<Feature>& features) const override;
    [[nodiscard]] Description describe(std::span<const Column> columns) const override;
    [[nodiscard]] FeatureOrigin originOf(std::size_t feature) const override
    {
        return {.column = m_column, .index = m_indices[feature], .scale = m_scales[feature] / m_weight};
    }

private:
    std::size_t m_column;
    std::vector<std::int32_t> m_indices; ///< Those at which some row is not zero, in ascending order.
    /// For each of them, the largest absolute value, but at least 1: data that is scaled already stays so.
    std::vector<double> m_scales;
    std::size_t m_filled = 0;
    float m_weight;
};

} // namespace plateau
