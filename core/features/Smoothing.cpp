#include "core/features/Smoothing.h"

#include "core/base/Parallel.h"
#include "core/base/Random.h"
#include "core/data/MatrixProduct.h"
#include "core/features/Spectrum.h"

#include <algorithm>
#include <array>

namespace plateau {
namespace {

constexpr std::size_t smoothingSample = 3000;
constexpr std::size_t neighbourCount = 10;
/// Neighbours are sought among this many principal components, as the rest are mostly noise.
constexpr Eigen::Index componentCount = 128;

/// left′ × right.
DenseRows crossProduct(const DenseRows& left, const DenseRows& right)
{
    return productOf(DenseRows(left.transpose()), right);
}

/// The eigenvectors, each over the root of its eigenvalue. Those that are lost in rounding become zero.
DenseRows whitening(const Spectrum& spectrum)
{
    const Eigen::ArrayXf values = spectrum.values;
    const Eigen::VectorXf scales = (values > 1e-6F * values[0]).select(values.rsqrt(), 0);
    return spectrum.vectors * scales.asDiagonal();
}

/// The matrix that turns `gram` into the rows' principal components, found by subspace iteration.
DenseRows componentWeights(const DenseRows& gram)
{
    constexpr int iterations = 2;
    DenseRows basis(gram.rows(), std::min(componentCount, gram.rows() / 2));
    Random random(1);
    std::generate_n(basis.data(), basis.size(), [&] { return float(random.uniform() - 0.5); });
    for (int iteration = 0; iteration < iterations; ++iteration) {
        basis = productOf(gram, basis);
        basis = productOf(basis, whitening(spectrumOf(crossProduct(basis, basis))));
    }
    return productOf(basis, whitening(spectrumOf(crossProduct(basis, productOf(gram, basis)))));
}

/// Each row as the mean of itself and its nearest neighbours by cosine, twice over.
DenseRows neighbourMeans(const DenseRows& rows)
{
    const DenseRows directions = rows.array().colwise() / rows.rowwise().norm().array().max(1e-12F);
    const DenseRows cosines = productOf(directions, directions.transpose());
    // A row is its own nearest neighbour.
    std::vector<std::array<ItemId, neighbourCount + 1>> nearest(std::size_t(rows.rows()));
    const std::vector<ItemId> all = itemsBetween(0, rows.rows());
    parallelFor(nearest.size(), [&](std::size_t row) {
        const float* likeness = &cosines(Eigen::Index(row), 0);
        std::partial_sort_copy(all.begin(), all.end(), nearest[row].begin(), nearest[row].end(),
                               [&](ItemId a, ItemId b) { return likeness[a] > likeness[b]; });
    });
    DenseRows means = rows;
    for (int pass = 0; pass < 2; ++pass) {
        DenseRows sums = DenseRows::Zero(rows.rows(), rows.cols());
        for (Eigen::Index row = 0; row < rows.rows(); ++row) {
            for (const ItemId other : nearest[row])
                sums.row(row) += means.row(other);
        }
        means = sums / float(neighbourCount + 1);
    }
    return means;
}

DenseRows learnedMap(const Dataset& data, const Progress& progress)
{
    const Dataset rows = data.subset(Random(1).sample(itemsBetween(0, data.rows()), smoothingSample));
    DenseRows gram = rows.dots(rows);
    gram.rowwise() -= Eigen::RowVectorXf(gram.colwise().mean());
    gram.colwise() -= Eigen::VectorXf(gram.rowwise().mean());
    progress.check();
    const DenseRows weights = componentWeights(gram);
    const DenseRows components = productOf(gram, weights);
    progress.check();

    // The components are uncorrelated, so the ridge regression of the means on them is one product.
    const Eigen::ArrayXf variances = components.colwise().squaredNorm();
    const Eigen::VectorXf inverses = 1 / (variances + 0.1F * variances.mean() + 1e-12F);
    const DenseRows regression = inverses.asDiagonal() * crossProduct(components, neighbourMeans(components));
    const DenseRows fitted = productOf(components, regression);
    const Spectrum spread = spectrumOf(crossProduct(fitted, fitted));
    const float scale =
        std::sqrt(gram.trace() / 2 / std::max(spread.values.head(Smoothing::width).sum(), 1e-12F));
    DenseRows ofRows = productOf(
        weights, productOf(regression, DenseRows(scale * spread.vectors.leftCols(Smoothing::width))));
    ofRows.rowwise() -= Eigen::RowVectorXf(ofRows.colwise().mean());

    DenseRows map(data.columns() + 1, Smoothing::width);
    const DenseRows slopes =
        rows.isSparse() ? DenseRows(rows.sparse().transpose() * ofRows) : crossProduct(rows.dense(), ofRows);
    map << slopes, -rows.times(slopes, 0, rows.rows()).colwise().mean();
    return map;
}

} // namespace

Smoothing::Smoothing(const Dataset& data, const Progress& progress)
    : Smoothing(learnedMap(data, progress))
{
}

Smoothing::Smoothing(const DenseRows& map)
    : m_slopes(map.topRows(map.rows() - 1))
    , m_offset(map.bottomRows(1))
{
    const Spectrum spectrum = spectrumOf(crossProduct(m_slopes, m_slopes));
    const Eigen::VectorXf shrinks = 1 / (1 + spectrum.values.array());
    m_unfolding = productOf(DenseRows(spectrum.vectors * shrinks.asDiagonal()), spectrum.vectors.transpose())
                      .cast<double>();
}

DenseRows Smoothing::map() const
{
    DenseRows map(m_slopes.rows() + 1, width);
    map << m_slopes, m_offset;
    return map;
}

DenseRows Smoothing::apply(const Dataset& rows) const
{
    return rows.times(m_slopes, 0, rows.rows()).rowwise() + m_offset;
}

Matrix Smoothing::fold(const Matrix& weights) const
{
    const Eigen::Index columns = m_slopes.rows();
    const DenseRows added = weights.middleRows(columns, width).cast<float>();
    Matrix plain(columns + 1, weights.cols());
    plain << weights.topRows(columns) + productOf(m_slopes, added).cast<double>(),
        weights.bottomRows(1) + m_offset.lazyProduct(added).cast<double>();
    return plain;
}

Matrix Smoothing::unfold(const Matrix& weights) const
{
    const Eigen::Index columns = m_slopes.rows();
    const Matrix along =
        productOf(m_slopes.transpose(), DenseRows(weights.topRows(columns).cast<float>())).cast<double>();
    const Matrix added = m_unfolding.lazyProduct(along);
    const DenseRows roughly = added.cast<float>();
    Matrix whole(columns + width + 1, weights.cols());
    whole << weights.topRows(columns) - productOf(m_slopes, roughly).cast<double>(), added,
        weights.bottomRows(1) - m_offset.lazyProduct(roughly).cast<double>();
    return whole;
}

} // namespace plateau
