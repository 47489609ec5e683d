#pragma once

#include "core/base/Progress.h"
#include "core/encoders/network/Layers.h"

namespace plateau {

struct ModelSettings;

/// The sizes in a model's config.json.
struct TransformerShape
{
    /// BERT normalises after each step. DINOv2 does so before, and scales the step's result.
    enum class Family { Bert, Dinov2 };

    Family family = Family::Bert;
    std::size_t width = 0;
    std::size_t inner = 0;
    std::size_t heads = 0;
    std::size_t layers = 0;
    float epsilon = 0;

    /// @throws Error if the model is of another family, or its sizes make no sense.
    [[nodiscard]] static TransformerShape of(const ModelSettings& config);
};

/// A stack of encoder layers (Vaswani et al. 2017). Read-only, so threads can share it.
class Transformer
{
public:
    /// @throws Error if a tensor is missing or damaged.
    Transformer(const Safetensors& file, const TransformerShape& shape, Precision precision);

    /// Transforms `rows`, one for each token and padded to simd::paddedWidth(). They are several sequences,
    /// one after another, and a sequence's result does not depend on the others.
    /// @throws Cancelled.
    void run(std::span<float> rows, std::span<const std::size_t> lengths, const Progress& progress) const;

private:
    struct Layer
    {
        DenseLayer queriesKeysValues;
        DenseLayer mix;
        DenseLayer expand;
        DenseLayer contract;
        NormLayer attentionNorm;
        NormLayer expansionNorm;
    };

    [[nodiscard]] Layer readLayer(const Safetensors& file, std::size_t index, Precision precision) const;
    void attend(const float* queriesKeysValues, std::size_t length, float* out) const;

    TransformerShape m_shape;
    std::vector<Layer> m_layers;
};

} // namespace plateau
