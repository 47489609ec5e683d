#include "core/features/ImageEncoder.h"

#include "core/base/Parallel.h"
#include "core/features/Histograms.h"
#include "core/features/Spectrum.h"

#include <array>
#include <atomic>

namespace plateau {
namespace {

Eigen::RowVectorXf joinParts(const std::vector<Eigen::RowVectorXf>& parts)
{
    std::vector<float> values;
    for (const Eigen::RowVectorXf& part : parts)
        values.insert(values.end(), part.begin(), part.end());
    return Eigen::Map<const Eigen::RowVectorXf>(values.data(), Eigen::Index(values.size()));
}

} // namespace

ImageEncoder::ImageEncoder(const Table& table, std::size_t column, const PictureLoader& pictures,
                           Scaling scaling, const Progress& progress)
    : m_column(column)
    , m_scaling(scaling)
{
    const std::vector<std::size_t> rows = spreadRows(table.rowCount(), 600);
    std::vector<Picture> sample(rows.size());
    std::atomic<std::size_t> done = 0;
    parallelFor(rows.size(), [&](std::size_t at) {
        sample[at] = pictures(table.cell(rows[at], column));
        progress.step("Sampling pictures", ++done, rows.size());
    });
    std::erase_if(sample, [](const Picture& picture) { return picture.rgb.empty(); });
    if (sample.empty())
        throw Error(
            "None of the pictures in the column \"{}\" can be read. If their folder has moved, relink it.",
            table.columns[column].name);
    m_bags.emplace_back(sample, false, 128, progress);
    m_bags.emplace_back(sample, true, 64, progress);
    learnProjection(sample, progress);
}

std::vector<Eigen::RowVectorXf> ImageEncoder::describe(const Picture& picture) const
{
    return {m_bags[0].describe(picture), m_bags[1].describe(picture), gradientHistograms(picture),
            colourHistograms(picture)};
}

void ImageEncoder::learnProjection(std::span<const Picture> sample, const Progress& progress)
{
    const std::vector<Eigen::RowVectorXf> parts = describe(sample.front());
    DenseRows rows(sample.size(), joinParts(parts).size());
    std::atomic<std::size_t> done = 0;
    parallelFor(sample.size(), [&](std::size_t at) {
        rows.row(Eigen::Index(at)) = joinParts(describe(sample[at]));
        progress.step("Learning visual words", ++done, sample.size());
    });
    const Eigen::RowVectorXf mean = rows.colwise().mean();
    rows.rowwise() -= mean;

    // Each kind of description gets a set share of the variance, however many values it has.
    constexpr std::array<float, 4> weights{1, 1, 0.4F, 0.6F};
    Eigen::VectorXf scales(rows.cols());
    for (Eigen::Index part = 0, first = 0; part < Eigen::Index(parts.size()); first += parts[part++].size()) {
        const Eigen::Index size = parts[part].size();
        scales.segment(first, size)
            .setConstant(weights[part] / (rows.middleCols(first, size).norm() + 0.01F));
    }
    rows *= scales.asDiagonal();

    // There are fewer pictures than values, so the components come from the pictures' dot products.
    const DenseRows columns = rows.transpose();
    const Spectrum spectrum = spectrumOf(rows * columns);
    const Eigen::Index kept = std::min<Eigen::Index>((spectrum.values.array() > 1e-6F).count(),
                                                     m_scaling == Scaling::Unit ? 50 : 256);
    const DenseRows loadings = spectrum.vectors.leftCols(kept);
    const Eigen::VectorXf spreads = spectrum.values.head(kept).cwiseSqrt();
    Eigen::VectorXf divisors = spreads;
    Eigen::RowVectorXf lowest = Eigen::RowVectorXf::Zero(kept);
    if (m_scaling == Scaling::Unit) {
        const Eigen::RowVectorXf ranges = loadings.colwise().maxCoeff() - loadings.colwise().minCoeff();
        divisors = spreads.cwiseAbs2().cwiseProduct(ranges.transpose());
        lowest = loadings.colwise().minCoeff().cwiseQuotient(ranges);
    }
    m_components = scales.asDiagonal() * DenseRows(columns * loadings) * divisors.cwiseInverse().asDiagonal();
    m_origin = mean * m_components + lowest;
}

void ImageEncoder::encode(const EncoderInput& input, std::vector<Feature>& features) const
{
    const Picture picture = input.pictures(input.cells[m_column]);
    if (picture.rgb.empty())
        return;
    Eigen::RowVectorXf values = joinParts(describe(picture)) * m_components - m_origin;
    if (m_scaling != Scaling::Unit)
        values.normalize();
    for (std::int32_t index = 0; index < values.size(); ++index)
        features.push_back({index, values[index]});
}

Description ImageEncoder::describe(std::span<const Column> columns) const
{
    return {{"kind", "image"}, {"column", columns[m_column].name}};
}

ImageEncoder::ImageEncoder(const Description& state, std::span<const Column> columns)
    : m_column(describedColumn(columns, propertyOf<std::string>(state, "column")))
    , m_scaling(Scaling(int(propertyOf<double>(state, "scaling"))))
    , m_components(rowsOfLists<DenseRows>(propertyOf<std::vector<Property::Numbers>>(state, "components")))
    , m_origin(rowsOfLists<DenseRows>({propertyOf<Property::Numbers>(state, "origin")}))
{
    for (const Description& bag : propertyOf<std::vector<Description>>(state, "bags"))
        m_bags.emplace_back(bag);
}

Description ImageEncoder::state(std::span<const Column> columns) const
{
    Description all = describe(columns);
    all.push_back({"scaling", double(int(m_scaling))});
    all.push_back({"bags", std::vector{m_bags[0].state(), m_bags[1].state()}});
    all.push_back({"components", rowLists(m_components)});
    all.push_back({"origin", numberList(m_origin)});
    return all;
}

} // namespace plateau
