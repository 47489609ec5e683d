#pragma once

#include "core/encoders/Precision.h"
#include "core/simd/BytePanels.h"
#include "core/simd/Products.h"

#include <span>
#include <string>
#include <vector>

namespace plateau {

class Safetensors;

/// y = Wx + b, for rows that are padded to simd::paddedWidth().
class DenseLayer
{
public:
    /// W has a row an output.
    struct Weights
    {
        std::vector<float> matrix;
        std::vector<float> bias;

        [[nodiscard]] static Weights read(const Safetensors& file, const std::string& name,
                                          std::size_t inputs, std::size_t outputs);
        /// Multiplies each output by its factor.
        [[nodiscard]] Weights scaled(std::span<const float> factors) &&;
    };

    DenseLayer() = default;
    DenseLayer(Weights weights, Precision precision);

    /// @return `out`, which is resized.
    std::span<float> apply(std::span<const float> rows, std::vector<float>& out) const;

private:
    std::size_t m_inputs = 0;
    std::vector<float> m_bias;
    bool m_isQuick = false;
    simd::BytePanels m_bytes;
    simd::Panels m_floats;
};

/// Layer normalisation.
class NormLayer
{
public:
    NormLayer() = default;
    NormLayer(const Safetensors& file, const std::string& name, std::size_t width, float epsilon);

    /// `out` may be where the rows are.
    void apply(std::span<const float> rows, float* out) const;

private:
    std::size_t m_width = 0;
    float m_epsilon = 0;
    std::vector<float> m_scale;
    std::vector<float> m_shift;
};

} // namespace plateau
