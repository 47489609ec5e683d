#include "core/data/Dataset.h"

#include <cmath>
#include <numeric>

namespace plateau {

std::vector<ItemId> itemsBetween(Eigen::Index first, Eigen::Index end)
{
    std::vector<ItemId> items(std::size_t(end - first));
    std::iota(items.begin(), items.end(), ItemId(first));
    return items;
}

Dataset::Dataset(DenseRows rows)
    : m_dense(std::move(rows))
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
    for (Eigen::Index row = 0; row < rows(); ++row) {
        if (m_isSparse) {
            const auto* starts = m_sparse.outerIndexPtr() + row;
            m_norms[row] =
                Eigen::Map<const Eigen::VectorXf>(m_sparse.valuePtr() + starts[0], starts[1] - starts[0])
                    .norm();
        } else {
            m_norms[row] = m_dense.row(row).norm();
        }
    }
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
    DenseRows result(count, weights.cols());
    if (weights.cols() == 1) {
        const Eigen::Map<const Eigen::VectorXf> vector(weights.data(), weights.rows());
        Eigen::Map<Eigen::VectorXf> out(result.data(), count);
        if (m_isSparse)
            out.noalias() = m_sparse.middleRows(first, count) * vector;
        else
            out.noalias() = m_dense.middleRows(first, count) * vector;
    } else if (m_isSparse) {
        result.noalias() = m_sparse.middleRows(first, count) * weights;
    } else {
        result.noalias() = m_dense.middleRows(first, count) * weights;
    }
    return result;
}

DenseRows Dataset::dots(const Dataset& other) const
{
    if (!m_isSparse)
        return m_dense * other.m_dense.transpose();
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
    DenseRows distances = -2 * dots(other);
    distances.colwise() += m_norms.cwiseAbs2();
    distances.rowwise() += other.m_norms.cwiseAbs2().transpose();
    return distances.cwiseMax(0);
}

} // namespace plateau
