#include "core/features/VisualWords.h"

#include "core/base/Random.h"
#include "core/features/KMeans.h"
#include "core/features/Spectrum.h"

namespace plateau {
namespace {

constexpr int patchSide = 6;
constexpr int patchLength = patchSide * patchSide * 3;

/// Patches on a square grid, row by row, each with its brightness and contrast evened out.
DenseRows patchesOf(const Picture& picture, bool halved)
{
    const int step = halved ? 2 : 1;
    const int side = Picture::side / step;
    DenseRows pixels = DenseRows::Zero(side, side * 3);
    for (int at = 0; at < int(picture.rgb.size()); ++at)
        pixels(at / 3 / Picture::side / step, at / 3 % Picture::side / step * 3 + at % 3) +=
            float(picture.rgb[at]) / float(step * step);

    const int stride = 2 / step;
    const int across = (side - patchSide) / stride + 1;
    DenseRows patches(across * across, patchLength);
    for (int at = 0; at < patches.rows(); ++at) {
        auto patch = patches.row(at);
        for (int line = 0; line < patchSide; ++line)
            patch.segment<patchSide * 3>(line * patchSide * 3) =
                pixels.row(at / across * stride + line).segment<patchSide * 3>(at % across * stride * 3);
        patch.array() -= patch.mean();
        // The constant keeps the noise of a flat patch from being blown up.
        patch /= std::sqrt(patch.squaredNorm() / patchLength + 10);
    }
    return patches;
}

DenseRows learnDictionary(const DenseRows& patches, Eigen::Index words, Random& random,
                          const Progress& progress)
{
    DenseRows dictionary(words, patchLength);
    for (float& value : dictionary.reshaped())
        value = float(random.normal());
    return sphericalKMeans(patches, dictionary, 10, Polarity::Ignored, progress).transpose();
}

} // namespace

VisualWords::VisualWords(std::span<const Picture> pictures, bool halved, Eigen::Index words,
                         const Progress& progress)
    : m_halved(halved)
{
    Random random(1);
    const std::size_t used = std::min<std::size_t>(pictures.size(), 250);
    const auto each = Eigen::Index(20'000 / used);
    DenseRows patches(Eigen::Index(used) * each, patchLength);
    for (std::size_t at = 0; at < used; ++at) {
        const DenseRows all = patchesOf(pictures[at * pictures.size() / used], halved);
        for (Eigen::Index row = 0; row < each; ++row)
            patches.row(Eigen::Index(at) * each + row) =
                all.row(Eigen::Index(random.below(std::size_t(all.rows()))));
    }
    const Eigen::RowVectorXf mean = patches.colwise().mean();
    patches.rowwise() -= mean;
    const Spectrum spectrum = spectrumOf(DenseRows(patches.transpose()) * patches / float(patches.rows()));
    const DenseRows whitening =
        spectrum.vectors * (spectrum.values.array() + 0.1F).rsqrt().matrix().asDiagonal();
    m_filters = whitening * learnDictionary(patches * whitening, words, random, progress);
    m_offsets = mean * m_filters;
}

Eigen::RowVectorXf VisualWords::describe(const Picture& picture) const
{
    DenseRows matches = patchesOf(picture, m_halved) * m_filters;
    matches.rowwise() -= m_offsets;
    const Eigen::Index words = matches.cols();
    const auto across = Eigen::Index(std::lround(std::sqrt(matches.rows())));
    const auto isMiddle = [&](Eigen::Index at) { return at >= across / 4 && at < across - across / 4; };

    constexpr float faint = 0.5F;
    DenseRows regions = DenseRows::Zero(5, 2 * words);
    Eigen::RowVectorXf strengths(2 * words);
    for (Eigen::Index at = 0; at < matches.rows(); ++at) {
        const Eigen::Index y = at / across;
        const Eigen::Index x = at % across;
        strengths.head(words) = (matches.row(at).array() - faint).max(0);
        strengths.tail(words) = (-matches.row(at).array() - faint).max(0);
        regions.row(2 * y / across * 2 + 2 * x / across) += strengths;
        if (isMiddle(x) && isMiddle(y))
            regions.row(4) += strengths;
    }
    return (regions.reshaped<Eigen::RowMajor>() * 4 / float(matches.rows())).cwiseSqrt();
}

VisualWords::VisualWords(const Description& state)
    : m_halved(propertyOf<double>(state, "halved") != 0)
    , m_filters(rowsOfLists<DenseRows>(propertyOf<std::vector<Property::Numbers>>(state, "filters")))
    , m_offsets(rowsOfLists<DenseRows>({propertyOf<Property::Numbers>(state, "offsets")}))
{
}

Description VisualWords::state() const
{
    return {
        {"halved", double(m_halved)}, {"filters", rowLists(m_filters)}, {"offsets", numberList(m_offsets)}};
}

} // namespace plateau
