#include "core/encoders/network/Transformer.h"

#include "core/base/Parallel.h"
#include "core/encoders/network/ModelFolder.h"
#include "core/simd/Networks.h"

#include <Eigen/Core>

#include <cmath>

namespace plateau {

TransformerShape TransformerShape::of(const ModelSettings& config)
{
    const QString& path = config.path;
    const QString type = config["model_type"].toString();
    const bool isText = type == "bert" || type == "xlm-roberta";
    if (!isText && type != "dinov2")
        throw Error(
            "{} describes a model of the type \"{}\". Plateau runs bert, xlm-roberta and dinov2: choose one "
            "of those, or bring the vectors as a .npy file.",
            path.toStdString(), type.toStdString());
    const auto size = [&](const char* key, int most) {
        const int value = config[key].toInt();
        if (value < 1 || value > most)
            throw Error("{}: \"{}\" must be a whole number from 1 to {}. Choose another encoder.",
                        path.toStdString(), key, most);
        return std::size_t(value);
    };
    TransformerShape shape{.family = isText ? Family::Bert : Family::Dinov2,
                           .width = size("hidden_size", 2048),
                           .heads = size("num_attention_heads", 64),
                           .layers = size("num_hidden_layers", 48),
                           .epsilon = float(config["layer_norm_eps"].toDouble(isText ? 1e-12 : 1e-6))};
    shape.inner = isText ? size("intermediate_size", 16'384) : shape.width * size("mlp_ratio", 8);
    if (shape.width % shape.heads != 0)
        config.refuse("num_attention_heads");
    config.allow("hidden_act", {"gelu", "gelu_python"});
    config.allow("position_embedding_type", {"absolute"});
    config.allow("use_swiglu_ffn", {false});
    config.allow("is_decoder", {false});
    config.allow("is_causal", {false});
    config.allow("qkv_bias", {true});
    config.allow("num_channels", {3});
    for (const char* key : {"auto_map", "pruned_heads", "quantization_config"})
        config.allow(key);
    return shape;
}

Transformer::Transformer(const Safetensors& file, const TransformerShape& shape, Precision precision)
    : m_shape(shape)
    , m_layers(shape.layers)
{
    parallelFor(shape.layers,
                [&](std::size_t index) { m_layers[index] = readLayer(file, index, precision); });
}

Transformer::Layer Transformer::readLayer(const Safetensors& file, std::size_t index,
                                          Precision precision) const
{
    const auto [family, width, inner, heads, layers, epsilon] = m_shape;
    const bool isBert = family == TransformerShape::Family::Bert;
    const std::string stem = fmt::format("encoder.layer.{}.", index);
    using Weights = DenseLayer::Weights;

    const std::string attention = stem + (isBert ? "attention.self." : "attention.attention.");
    Weights joined = Weights::read(file, attention + "query", width, width)
                         .scaled(std::vector(width, std::sqrt(float(heads) / float(width))));
    for (const char* part : {"key", "value"}) {
        const Weights next = Weights::read(file, attention + part, width, width);
        joined.matrix.insert(joined.matrix.end(), next.matrix.begin(), next.matrix.end());
        joined.bias.insert(joined.bias.end(), next.bias.begin(), next.bias.end());
    }
    Weights mix = Weights::read(file, stem + "attention.output.dense", width, width);
    Weights contract = Weights::read(file, stem + (isBert ? "output.dense" : "mlp.fc2"), inner, width);
    if (!isBert) {
        mix = std::move(mix).scaled(file.values(stem + "layer_scale1.lambda1", width));
        contract = std::move(contract).scaled(file.values(stem + "layer_scale2.lambda1", width));
    }
    return {
        {std::move(joined), precision},
        {std::move(mix), precision},
        {Weights::read(file, stem + (isBert ? "intermediate.dense" : "mlp.fc1"), width, inner), precision},
        {std::move(contract), precision},
        {file, stem + (isBert ? "attention.output.LayerNorm" : "norm1"), width, epsilon},
        {file, stem + (isBert ? "output.LayerNorm" : "norm2"), width, epsilon}};
}

void Transformer::attend(const float* queriesKeysValues, std::size_t length, float* out) const
{
    // So many rows of attention stay in the fastest cache.
    constexpr std::size_t rowsAtOnce = 24;
    const std::size_t width = m_shape.width;
    const std::size_t part = width / m_shape.heads;
    const std::size_t inStep = simd::paddedWidth(3 * width);
    const std::size_t outStep = simd::paddedWidth(width);
    const std::size_t step = simd::paddedWidth(length);
    std::vector<float> attention(rowsAtOnce * step);
    for (std::size_t start = 0; start < width; start += part) {
        const float* const queries = queriesKeysValues + start;
        const simd::Panels keys({queries + width, part, length, 1, inStep});
        const simd::Panels values({queries + 2 * width, length, part, inStep});
        for (std::size_t first = 0; first < length; first += rowsAtOnce) {
            const std::size_t count = std::min(rowsAtOnce, length - first);
            simd::multiplyPanels({queries + first * inStep, count, part, inStep}, keys,
                                 {attention.data(), step});
            simd::softmaxRows({attention.data(), count * step}, length);
            simd::multiplyPanels({attention.data(), count, length, step}, values,
                                 {out + first * outStep + start, outStep});
        }
    }
}

void Transformer::run(std::span<float> rows, std::span<const std::size_t> lengths,
                      const Progress& progress) const
{
    // The expansion of so many tokens stays in the second cache.
    constexpr std::size_t tokensAtOnce = 72;
    const bool normsFirst = m_shape.family == TransformerShape::Family::Dinov2;
    const std::size_t step = simd::paddedWidth(m_shape.width);
    std::vector<float> normalised(normsFirst ? rows.size() : 0);
    std::vector<float> attended(rows.size());
    std::vector<float> projected;
    std::vector<float> expanded;
    std::vector<float> change;

    const auto addStep = [&](std::span<float> tokens, const NormLayer& norm, const auto& work) {
        if (normsFirst)
            norm.apply(tokens, normalised.data());
        const std::span<float> result =
            work(normsFirst ? std::span(normalised).first(tokens.size()) : tokens);
        Eigen::ArrayXf::Map(tokens.data(), std::ssize(tokens)) +=
            Eigen::ArrayXf::Map(result.data(), std::ssize(result));
        if (!normsFirst)
            norm.apply(tokens, tokens.data());
    };
    for (const Layer& layer : m_layers) {
        progress.check();
        addStep(rows, layer.attentionNorm, [&](std::span<const float> tokens) {
            layer.queriesKeysValues.apply(tokens, projected);
            for (std::size_t first = 0; const std::size_t length : lengths) {
                attend(&projected[first * simd::paddedWidth(3 * m_shape.width)], length,
                       &attended[first * step]);
                first += length;
            }
            return layer.mix.apply(attended, change);
        });
        for (std::size_t at = 0; at < rows.size(); at += tokensAtOnce * step) {
            addStep(rows.subspan(at, std::min(tokensAtOnce * step, rows.size() - at)), layer.expansionNorm,
                    [&](std::span<const float> tokens) {
                        simd::applyGelu(layer.expand.apply(tokens, expanded));
                        return layer.contract.apply(expanded, change);
                    });
        }
    }
}

} // namespace plateau
