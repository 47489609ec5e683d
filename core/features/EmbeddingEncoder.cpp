#include "core/features/EmbeddingEncoder.h"

#include "core/base/Error.h"

#include <cmath>

namespace plateau {

EmbeddingEncoder::EmbeddingEncoder(const Embeddings& embeddings)
    : m_centre(embeddings.width)
{
    const std::size_t rows = embeddings.values.size() / embeddings.width;
    for (std::size_t row = 0; row < rows; ++row) {
        for (std::size_t at = 0; const double value : embeddings.row(row))
            m_centre[at++] += value;
    }
    for (double& sum : m_centre)
        sum /= double(rows);
    double squares = 0;
    for (std::size_t row = 0; row < rows; ++row) {
        for (std::size_t at = 0; const double value : embeddings.row(row)) {
            const double deviation = value - m_centre[at++];
            squares += deviation * deviation;
        }
    }
    if (squares == 0)
        throw Error("The embeddings are the same for every item. Compute them again, or leave them out.");
    m_spread = std::sqrt(squares / double(rows));
}

void EmbeddingEncoder::encode(const EncoderInput& input, std::vector<Feature>& features) const
{
    for (std::size_t at = 0; at < m_centre.size(); ++at)
        features.push_back(
            {std::int32_t(at), float((double(input.embedding[at]) - m_centre[at]) / m_spread)});
}

Description EmbeddingEncoder::describe(std::span<const Column>) const
{
    return {{"kind", "embedding"}, {"centre", m_centre}, {"spread", m_spread}};
}

EmbeddingEncoder::EmbeddingEncoder(const Description& state)
    : m_centre(propertyOf<Property::Numbers>(state, "centre"))
    , m_spread(propertyOf<double>(state, "spread"))
{
}

} // namespace plateau
