#include "core/base/Parallel.h"
#include "core/encoders/network/ModelFolder.h"
#include "core/encoders/network/Network.h"
#include "core/encoders/network/Resampling.h"
#include "core/io/images/Pictures.h"
#include "core/simd/Networks.h"

#include <QImage>
#include <QJsonValue>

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

class PictureNetwork final : public Network
{
public:
    PictureNetwork(const ModelFolder& model, Precision precision)
        : m_width(Eigen::Index(model.shape.width))
        , m_patch(model.config["patch_size"].toInt())
        , m_norm(model.weights, "layernorm", model.shape.width, model.shape.epsilon)
        , m_transformer(model.weights, model.shape, precision)
    {
        const QJsonObject options = model.json("preprocessor_config.json");
        m_side = options["crop_size"]["height"].toInt(224);
        m_shorterSide = options["size"]["shortest_edge"].toInt(256);
        const std::size_t places =
            model.weights.tensor("embeddings.position_embeddings").size() / model.shape.width;
        const auto across = Eigen::Index(std::sqrt(double(places)));
        constexpr Eigen::Index largestSide = 1024;
        constexpr Eigen::Index mostPatchesAcross = 40;
        if (m_patch < 1 || m_side < m_patch || m_shorterSide < m_side || m_shorterSide > largestSide ||
            m_side / m_patch > mostPatchesAcross || across < 1 || std::size_t(across * across + 1) != places)
            model.weights.damaged("the sizes of its patches, positions and pictures do not fit together");

        // Rounding the pixels would cost more accuracy than it saves time.
        m_projection = {DenseLayer::Weights::read(model.weights, "embeddings.patch_embeddings.projection",
                                                  std::size_t(colours * m_patch * m_patch),
                                                  model.shape.width),
                        Precision::Float32};
        const std::vector<float> table =
            model.weights.values("embeddings.position_embeddings", places * model.shape.width);
        const DenseRows shrink = resamplingMatrix(across, m_side / m_patch, Bicubic::Torch);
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
            QImage image;
            try {
                image = loadImage(QString::fromStdString(inputs[input]), int(3 * m_shorterSide));
            } catch (const Error&) {
                return;
            }
            std::vector<float> patches;
            m_projection.apply(patchesOf(middleOf(image)), patches);
            DenseRows tokens = m_places;
            simd::addValues(patches, &tokens(1, 0));
            m_transformer.run({tokens.data(), std::size_t(tokens.size())},
                              std::array{std::size_t(tokens.rows())}, progress);
            m_norm.apply({tokens.data(), std::size_t(tokens.cols())}, tokens.data());
            result.row(Eigen::Index(input)) = tokens.row(0).head(m_width);
        });
        return result;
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
            const Eigen::Index scaled = length * m_shorterSide / shorter;
            return resamplingMatrix(length, scaled, Bicubic::Pillow)
                .middleRows((scaled - m_side) / 2, m_side);
        };
        return resampled(pixelsOf(image.copy(kept)), middle(kept.height()), middle(kept.width()));
    }

    /// A row for each patch, colour by colour, in the units of ImageNet.
    [[nodiscard]] std::vector<float> patchesOf(const DenseRows& pixels) const
    {
        constexpr std::array means{0.485F, 0.456F, 0.406F};
        constexpr std::array deviations{0.229F, 0.224F, 0.225F};
        const Eigen::Index across = m_side / m_patch;
        const auto step = Eigen::Index(simd::paddedWidth(std::size_t(colours * m_patch * m_patch)));
        std::vector<float> patches(std::size_t(across * across * step));
        for (Eigen::Index y = 0; y < across * m_patch; ++y) {
            for (Eigen::Index x = 0; x < across * m_patch; ++x) {
                const Eigen::Index start =
                    (y / m_patch * across + x / m_patch) * step + y % m_patch * m_patch + x % m_patch;
                for (Eigen::Index colour = 0; colour < colours; ++colour)
                    patches[start + colour * m_patch * m_patch] =
                        (std::clamp(pixels(y, x * colours + colour) / 255, 0.0F, 1.0F) - means[colour]) /
                        deviations[colour];
            }
        }
        return patches;
    }

    Eigen::Index m_width;
    Eigen::Index m_patch;
    Eigen::Index m_side = 0;
    Eigen::Index m_shorterSide = 0;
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
