#pragma once

#include "core/data/Embeddings.h"
#include "core/features/Encoder.h"

namespace plateau {

/// The user's embeddings. Feature i is (x[i] − centre[i]) / spread. One spread for all keeps their
/// geometry, and gives the rows a mean squared length of 1.
class EmbeddingEncoder final : public Encoder
{
public:
    /// @throws Error if all rows are the same.
    explicit EmbeddingEncoder(const Embeddings& embeddings);
    explicit EmbeddingEncoder(const Description& state);

    [[nodiscard]] std::size_t width() const override { return m_centre.size(); }
    void encode(const EncoderInput& input, std::vector<Feature>& features) const override;
    [[nodiscard]] Description describe(std::span<const Column> columns) const override;

private:
    std::vector<double> m_centre;
    double m_spread = 0;
};

} // namespace plateau
