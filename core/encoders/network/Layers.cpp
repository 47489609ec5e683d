#include "core/encoders/network/Layers.h"

#include "core/encoders/network/Safetensors.h"
#include "core/simd/Networks.h"

namespace plateau {

DenseLayer::Weights DenseLayer::Weights::read(const Safetensors& file, const std::string& name,
                                              std::size_t inputs, std::size_t outputs)
{
    return {file.values(name + ".weight", inputs * outputs), file.values(name + ".bias", outputs)};
}

DenseLayer::Weights DenseLayer::Weights::scaled(std::span<const float> factors) &&
{
    const std::size_t inputs = matrix.size() / bias.size();
    for (std::size_t output = 0; output < bias.size(); ++output) {
        bias[output] *= factors[output];
        for (float& weight : std::span(matrix).subspan(output * inputs, inputs))
            weight *= factors[output];
    }
    return std::move(*this);
}

DenseLayer::DenseLayer(Weights weights, Precision precision)
    : m_inputs(weights.matrix.size() / weights.bias.size())
    , m_bias(std::move(weights.bias))
    , m_isQuick(precision == Precision::Quick && !simd::byteKernels().empty())
{
    m_bias.resize(simd::paddedWidth(m_bias.size()));
    weights.matrix.resize(m_inputs * m_bias.size());
    const simd::MatrixView transposed{weights.matrix.data(), m_inputs, m_bias.size(), 1, m_inputs};
    if (m_isQuick)
        m_bytes = simd::BytePanels(transposed, simd::byteKernels().front());
    else
        m_floats = simd::Panels(transposed);
}

std::span<float> DenseLayer::apply(std::span<const float> rows, std::vector<float>& out) const
{
    const std::size_t step = simd::paddedWidth(m_inputs);
    const std::size_t count = rows.size() / step;
    out.resize(count * m_bias.size());
    if (m_isQuick)
        m_bytes.multiply(rows, m_bias.data(), out.data());
    else
        simd::multiplyPanels({rows.data(), count, m_inputs, step}, m_floats,
                             {out.data(), m_bias.size(), m_bias.data()});
    return out;
}

NormLayer::NormLayer(const Safetensors& file, const std::string& name, std::size_t width, float epsilon)
    : m_width(width)
    , m_epsilon(epsilon)
    , m_scale(file.values(name + ".weight", width))
    , m_shift(file.values(name + ".bias", width))
{
    m_scale.resize(simd::paddedWidth(width));
    m_shift.resize(m_scale.size());
}

void NormLayer::apply(std::span<const float> rows, float* out) const
{
    simd::normaliseRows(rows, {m_width, m_epsilon, m_scale.data(), m_shift.data()}, out);
}

} // namespace plateau
