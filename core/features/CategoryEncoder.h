#pragma once

#include "core/data/Table.h"
#include "core/features/Encoder.h"
#include "core/features/Vocabulary.h"

namespace plateau {

/// One categorical column, one-hot over its 1,000 most frequent values. The empty cell is a value too.
/// A constant column gives no features.
class CategoryEncoder final : public Encoder
{
public:
    CategoryEncoder(const Table& table, std::size_t column, float weight);
    CategoryEncoder(const Description& state, std::span<const Column> columns);

    [[nodiscard]] std::size_t width() const override { return m_values.terms().size(); }
    [[nodiscard]] std::size_t filled() const override { return 1; }
    void encode(const EncoderInput& input, std::vector<Feature>& features) const override;
    [[nodiscard]] Description describe(std::span<const Column> columns) const override;
    [[nodiscard]] FeatureOrigin originOf(std::size_t) const override { return {.column = m_column}; }

private:
    void indexKeys();

    std::size_t m_column;
    Vocabulary m_values;
    float m_weight;
    std::unordered_map<std::string, std::int32_t> m_byKey;
};

/// A value that was never seen counts as one with the same key: TRUE as True, and 1.0 as 1.
[[nodiscard]] std::string categoryKey(std::string_view cell);

} // namespace plateau
