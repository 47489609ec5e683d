#include "core/base/Parallel.h"
#include "core/encoders/network/ModelFolder.h"
#include "core/encoders/network/Network.h"
#include "core/encoders/network/Resampling.h"
#include "core/io/images/Pictures.h"
#include "core/simd/Networks.h"

#include <QImage>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace plateau {

namespace {

constexpr Eigen::Index colours = 3;

/// From 0 to 255, on white where the picture is transparent.
DenseRows pixelsOf(const QImage& picture)
{
    const QImage image = picture.convertToFormat(QImage::Format_ARGB32_Premultiplied);
    DenseRows pixels(image.height(), image.width() * colours);
    float* out = pixels.data();
    for (int y = 0; y < image.height(); ++y) {
        for (const QRgb pixel :
             std::span(reinterpret_cast<const QRgb*>(image.constScanLine(y)), image.width())) {
            for (const int channel : {qRed(pixel), qGreen(pixel), qBlue(pixel)})
                *out++ = float(channel + 255 - qAlpha(pixel));
        }
    }
    return pixels;
}

/// How a picture is scaled, cut and normalised. The defaults are those that DINOv2 was published with.
struct Preprocessing
{
    int shorterSide = 256;
    int side = 224;
    std::array<float, colours> means{0.485F, 0.456F, 0.406F};
    std::array<float, colours> deviations{0.229F, 0.224F, 0.225F};
    float scale = 1.0F / 255;
};

/// One number for all colours, or one for each.
std::array<float, colours> valuesByColour(const ModelSettings& options, const char* key,
                                          std::array<float, colours> values)
{
    const QJsonValue stated = options[key];
    for (std::size_t colour = 0; !stated.isUndefined() && colour < values.size(); ++colour) {
        const QJsonValue value = stated.toArray().size() == colours ? stated[qsizetype(colour)] : stated;
        if (!value.isDouble())
            options.refuse(key);
        values[colour] = float(value.toDouble());
    }
    return values;
}

Preprocessing preprocessingOf(const ModelFolder& model)
{
    model.json("modules.json").allow("list");
    ModelSettings options = model.json("processor_config.json").part("image_processor");
    if (options.values.isEmpty())
        options = model.json("preprocessor_config.json");
    if (options.values.isEmpty())
        return {};
    options.allow("image_processor_type",
                  {"BitImageProcessor", "BitImageProcessorFast", "BitImageProcessorPil"});
    options.allow("do_resize", {true});
    options.allow("do_center_crop", {true});
    options.allow("do_pad", {false});
    constexpr int bicubic = 3;
    options.allow("resample", {bicubic});

    // What the file leaves out is as in transformers' BitImageProcessor.
    const auto length = [&](const char* key, const QStringList& parts) {
        const QJsonValue stated = options[key];
        const int value = stated.isObject() ? stated[parts.front()].toInt() : stated.toInt(224);
        const QJsonObject all = stated.toObject();
        for (const QString& part : all.keys() + (stated.isObject() ? parts : QStringList())) {
            if (parts.contains(part) ? all[part] != value : !all[part].isNull())
                options.refuse(key);
        }
        if (stated.isArray())
            options.refuse(key);
        return value;
    };
    Preprocessing steps{.shorterSide = length("size", {"shortest_edge"}),
                        .side = length("crop_size", {"height", "width"}),
                        .means = {0, 0, 0},
                        .deviations = {1, 1, 1},
                        .scale = options["do_rescale"].toBool(true)
                                     ? float(options["rescale_factor"].toDouble(1.0 / 255))
                                     : 1};
    if (options["do_normalize"].toBool(true)) {
        steps.means = valuesByColour(options, "image_mean", {0.48145466F, 0.4578275F, 0.40821073F});
        steps.deviations = valuesByColour(options, "image_std", {0.26862954F, 0.26130258F, 0.27577711F});
    }
    if (std::ranges::min(steps.deviations) <= 0)
        options.refuse("image_std");
    return steps;
}

class PictureNetwork final : public Network
{
public:
    PictureNetwork(const ModelFolder& model, Precision precision)
        : m_width(Eigen::Index(model.shape.width))
        , m_patch(model.config["patch_size"].toInt())
        , m_steps(preprocessingOf(model))
        , m_norm(model.weights, "layernorm", model.shape.width, model.shape.epsilon)
        , m_transformer(model.weights, model.shape, precision)
    {
        const std::size_t places =
            model.weights.tensor("embeddings.position_embeddings").size / model.shape.width;
        const auto across = Eigen::Index(std::sqrt(double(places)));
        constexpr Eigen::Index largestSide = 1024;
        constexpr Eigen::Index mostPatchesAcross = 40;
        if (m_patch < 1 || m_steps.side < m_patch || m_steps.shorterSide < m_steps.side ||
            m_steps.shorterSide > largestSide || m_steps.side / m_patch > mostPatchesAcross || across < 1 ||
            std::size_t(across * across + 1) != places)
            model.weights.damaged("the sizes of its patches, positions and pictures do not fit together");

        // Rounding the pixels would cost more accuracy than it saves time.
        m_projection = {DenseLayer::Weights::read(model.weights, "embeddings.patch_embeddings.projection",
                                                  std::size_t(colours * m_patch * m_patch),
                                                  model.shape.width),
                        Precision::Float32};
        const std::vector<float> table =
            model.weights.values("embeddings.position_embeddings", places * model.shape.width);
        const DenseRows shrink = resamplingMatrix(across, m_steps.side / m_patch, Bicubic::Torch);
        const DenseRows grid = resampled(
            Eigen::Map<const DenseRows>(table.data() + m_width, across, across * m_width), shrink, shrink);
        const std::vector<float> token = model.weights.values("embeddings.cls_token", model.shape.width);
        m_places = DenseRows::Zero(1 + shrink.rows() * shrink.rows(),
                                   Eigen::Index(simd::paddedWidth(model.shape.width)));
        for (Eigen::Index at = 0; at < m_width; ++at)
            m_places(0, at) = token[at] + table[at];
        m_places.bottomLeftCorner(m_places.rows() - 1, m_width) =
            Eigen::Map<const DenseRows>(grid.data(), m_places.rows() - 1, m_width);
    }

    [[nodiscard]] DenseRows vectors(std::span<const std::string> inputs,
                                    const Progress& progress) const override
    {
        DenseRows result = DenseRows::Zero(Eigen::Index(inputs.size()), m_width);
        parallelFor(inputs.size(), [&](std::size_t input) {
            if (inputs[input].empty())
                return;
            const QImage image = loadImage(QString::fromStdString(inputs[input]), 3 * m_steps.shorterSide);
            std::vector<float> patches;
            m_projection.apply(patchesOf(middleOf(image)), patches);
            DenseRows tokens = m_places;
            tokens.bottomRows(tokens.rows() - 1) +=
                DenseRows::Map(patches.data(), tokens.rows() - 1, tokens.cols());
            m_transformer.run({tokens.data(), std::size_t(tokens.size())},
                              std::array{std::size_t(tokens.rows())}, progress);
            m_norm.apply({tokens.data(), std::size_t(tokens.cols())}, tokens.data());
            result.row(Eigen::Index(input)) = tokens.row(0).head(m_width);
        });
        return result;
    }

    [[nodiscard]] std::size_t width() const override { return std::size_t(m_width); }

    [[nodiscard]] std::string variant() const override
    {
        const auto units = [](const Preprocessing& steps) {
            return fmt::format("{:.4} {:.4} {:.4}", fmt::join(steps.means, " "),
                               fmt::join(steps.deviations, " "), steps.scale);
        };
        return units(m_steps) == units({}) ? "" : units(m_steps);
    }

private:
    /// Scales the picture by its shorter side, and cuts out the middle square.
    [[nodiscard]] DenseRows middleOf(const QImage& image) const
    {
        // The ends of a thin strip would be scaled up only to be cut off.
        const int shorter = std::min(image.width(), image.height());
        QRect kept(QPoint(), image.size().boundedTo({3 * shorter, 3 * shorter}));
        kept.moveCenter(image.rect().center());
        const auto middle = [&](Eigen::Index length) -> DenseRows {
            const Eigen::Index scaled = length * m_steps.shorterSide / shorter;
            return resamplingMatrix(length, scaled, Bicubic::Pillow)
                .middleRows((scaled - m_steps.side) / 2, m_steps.side);
        };
        return resampled(pixelsOf(image.copy(kept)), middle(kept.height()), middle(kept.width()));
    }

    /// A row for each patch, colour by colour, in the model's units.
    [[nodiscard]] std::vector<float> patchesOf(const DenseRows& pixels) const
    {
        const Eigen::Index across = m_steps.side / m_patch;
        const auto step = Eigen::Index(simd::paddedWidth(std::size_t(colours * m_patch * m_patch)));
        std::vector<float> patches(std::size_t(across * across * step));
        for (Eigen::Index y = 0; y < across * m_patch; ++y) {
            for (Eigen::Index x = 0; x < across * m_patch; ++x) {
                const Eigen::Index start =
                    (y / m_patch * across + x / m_patch) * step + y % m_patch * m_patch + x % m_patch;
                for (Eigen::Index colour = 0; colour < colours; ++colour)
                    patches[start + colour * m_patch * m_patch] =
                        (std::clamp(pixels(y, x * colours + colour), 0.0F, 255.0F) * m_steps.scale -
                         m_steps.means[colour]) /
                        m_steps.deviations[colour];
            }
        }
        return patches;
    }

    Eigen::Index m_width;
    Eigen::Index m_patch;
    Preprocessing m_steps;
    DenseLayer m_projection;
    DenseRows m_places; ///< The class token, and what is added to each patch.
    NormLayer m_norm;
    Transformer m_transformer;
};

} // namespace

std::unique_ptr<Network> pictureNetwork(const ModelFolder& folder, Precision precision)
{
    return std::make_unique<PictureNetwork>(folder, precision);
}

} // namespace plateau
