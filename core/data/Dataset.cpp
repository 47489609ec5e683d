#include "core/data/Dataset.h"

#include "core/base/FixedWidth.h"
#include "core/base/HugePages.h"
#include "core/base/Parallel.h"
#include "core/data/PackedRows.h"
#include "core/simd/Products.h"

#include <cmath>
#include <numeric>

namespace plateau {
namespace {

simd::MatrixView viewOfRows(const DenseRows& rows, Eigen::Index first, Eigen::Index count)
{
    return {rows.data() + first * rows.cols(), std::size_t(count), std::size_t(rows.cols())};
}

} // namespace

DenseRows allocateRows(Eigen::Index rows, Eigen::Index columns)
{
    DenseRows matrix(rows, columns);
    askForHugePages(matrix.data(), std::size_t(matrix.size()) * sizeof(float));
    return matrix;
}

std::vector<ItemId> itemsBetween(Eigen::Index first, Eigen::Index end)
{
    std::vector<ItemId> items(std::size_t(end - first));
    std::iota(items.begin(), items.end(), ItemId(first));
    return items;
}

Dataset::Dataset(DenseRows rows)
    : m_dense(std::move(rows))
    , m_packed(PackedRows::of(m_dense))
{
    measure();
}

Dataset::Dataset(SparseRows rows)
    : m_isSparse(true)
{
    // Eigen 3.4's sparse matrix has no move constructor.
    m_sparse.swap(rows);
    m_sparse.makeCompressed();
    measure();
}

void Dataset::measure()
{
    m_norms.resize(m_isSparse ? m_sparse.rows() : m_dense.rows());
    parallelChunks(std::size_t(rows()), 1 << 16, [this](std::size_t first, std::size_t end) {
        for (auto row = Eigen::Index(first); row < Eigen::Index(end); ++row) {
            if (m_isSparse) {
                const auto* starts = m_sparse.outerIndexPtr() + row;
                m_norms[row] =
                    Eigen::Map<const Eigen::VectorXf>(m_sparse.valuePtr() + starts[0], starts[1] - starts[0])
                        .norm();
            } else {
                m_norms[row] = m_dense.row(row).norm();
            }
        }
    });
    m_rmsNorm = rows() == 0 ? 0 : std::sqrt(m_norms.cast<double>().squaredNorm() / double(rows()));
}

Dataset Dataset::subset(std::span<const ItemId> items) const
{
    const auto count = Eigen::Index(items.size());
    if (!m_isSparse) {
        DenseRows rows(count, columns());
        for (Eigen::Index row = 0; row < count; ++row)
            rows.row(row) = m_dense.row(items[row]);
        return Dataset(std::move(rows));
    }
    SparseRows rows(count, columns());
    for (Eigen::Index row = 0; row < count; ++row) {
        rows.startVec(row);
        for (SparseRows::InnerIterator entry(m_sparse, items[row]); entry; ++entry)
            rows.insertBack(row, entry.col()) = entry.value();
    }
    rows.finalize();
    return Dataset(rows);
}

DenseRows Dataset::times(const DenseRows& weights, Eigen::Index first, Eigen::Index count) const
{
    // With more outputs, the arithmetic takes longer than the reading.
    constexpr Eigen::Index mostPackedOutputs = 8;
    DenseRows result(count, weights.cols());
    if (m_packed && weights.cols() <= mostPackedOutputs)
        m_packed->multiply(weights, first, result);
    else if (m_isSparse && weights.cols() == 1)
        Eigen::Map<Eigen::VectorXf>(result.data(), count).noalias() =
            m_sparse.middleRows(first, count) *
            Eigen::Map<const Eigen::VectorXf>(weights.data(), weights.rows());
    else if (m_isSparse)
        multiplySparseRows(m_sparse, first, weights, result);
    else if (weights.cols() == 1)
        simd::multiplyVector(m_dense.data() + first * columns(),
                             {weights.data(), std::size_t(weights.size())},
                             {result.data(), std::size_t(count)});
    else
        simd::multiplyMatrices(viewOfRows(m_dense, first, count), viewOfRows(weights, 0, weights.rows()),
                               result.data());
    return result;
}

DenseRows Dataset::dots(const Dataset& other) const
{
    if (!m_isSparse) {
        DenseRows result(rows(), other.rows());
        const auto width = std::size_t(columns());
        simd::multiplyMatrices(viewOfRows(m_dense, 0, rows()),
                               {other.m_dense.data(), width, std::size_t(other.rows()), 1, width},
                               result.data());
        return result;
    }
    const SparseRows byColumn = other.m_sparse.transpose();
    DenseRows result = DenseRows::Zero(rows(), other.rows());
    for (Eigen::Index row = 0; row < rows(); ++row) {
        for (SparseRows::InnerIterator entry(m_sparse, row); entry; ++entry) {
            for (SparseRows::InnerIterator match(byColumn, entry.col()); match; ++match)
                result(row, match.col()) += entry.value() * match.value();
        }
    }
    return result;
}

DenseRows Dataset::squaredDistances(const Dataset& other) const
{
    DenseRows distances = dots(other);
    const Eigen::RowVectorXf squares = other.m_norms.cwiseAbs2();
    for (Eigen::Index row = 0; row < rows(); ++row)
        distances.row(row) =
            (m_norms[row] * m_norms[row] - 2 * distances.row(row).array() + squares.array()).max(0);
    return distances;
}

} // namespace plateau
