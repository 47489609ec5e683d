#pragma once

#include "core/data/Table.h"
#include "core/features/Encoder.h"

namespace plateau {

enum class Scaling {
    /// Standardised and clipped at ±5. A column with a long upper tail also gives its logarithm, and one
    /// with missing values a flag for them.
    Standard,
    /// To [0, 1] and nothing more, as in the papers' experiments.
    Unit,
    /// As Standard, but texts are read for ranking by topic: see TextEncoder::Reading::Stems.
    Topics
};

/// All the numeric columns. A missing value counts as the column's mean; constant columns are left out.
class NumberEncoder final : public Encoder
{
public:
    /// One feature: weight × clamp((f(x) − centre) / spread, ±5).
    struct Term
    {
        enum class Kind {
            Value,     ///< f(x) = x
            Logarithm, ///< f(x) = ln(1 + max(x, 0) / unit)
            Missing    ///< f(x) = 1 if the cell holds no number, else 0
        };

        std::size_t column = 0;
        bool decimalComma = false;
        Kind kind = Kind::Value;
        double unit = 1;
        double centre = 0;
        double spread = 1;
        double fallback = 0; ///< f(x) of a cell that holds no number.
    };

    NumberEncoder(const Table& table, Scaling scaling, float weight);
    NumberEncoder(const Description& state, std::span<const Column> columns);

    [[nodiscard]] std::size_t width() const override { return m_terms.size(); }
    void encode(const EncoderInput& input, std::vector<Feature>& features) const override;
    [[nodiscard]] Description describe(std::span<const Column> columns) const override;
    [[nodiscard]] FeatureOrigin originOf(std::size_t feature) const override
    {
        return {.column = m_terms[feature].column};
    }

private:
    std::vector<Term> m_terms;
    float m_weight;
};

} // namespace plateau
