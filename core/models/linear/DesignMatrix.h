#pragma once

#include "core/data/Dataset.h"
#include "core/models/linear/DenseBlock.h"

namespace plateau {

/// Some rows of a Dataset as a solver needs them: in double precision, with a last column of ones for the
/// bias and, if sparse, without the columns that none of them uses.
class Design
{
public:
    using Sparse = Eigen::SparseMatrix<double, Eigen::RowMajor, std::int32_t>;

    /// Give `outputs` for a solver that needs only the products. Where that is much faster, the dense
    /// columns are then kept apart, in single precision, and dense() and sparse() lack them. The sparse
    /// columns that only one row uses also become one column for that row, which changes no solution.
    Design(const Dataset& data, std::span<const ItemId> items, Eigen::Index outputs = 0);

    [[nodiscard]] Eigen::Index rows() const { return m_isSparse ? m_sparse.rows() : m_dense.rows(); }
    [[nodiscard]] Eigen::Index columns() const { return m_basis.rows(); }
    [[nodiscard]] bool isSparse() const { return m_isSparse; }
    /// The first of the block's columns; the bias follows the last.
    [[nodiscard]] Eigen::Index blockStart() const { return columns() - 1 - m_block.width(); }
    /// Whether block() holds every column but the bias.
    [[nodiscard]] bool isAllBlock() const { return m_block.width() > 0 && blockStart() == 0; }
    [[nodiscard]] const DenseBlock& block() const { return m_block; }
    [[nodiscard]] const Matrix& dense() const { return m_dense; }
    [[nodiscard]] const Sparse& sparse() const { return m_sparse; }

    /// X·weights, over the first `count` rows.
    [[nodiscard]] Matrix times(const Matrix& weights, Eigen::Index count) const;
    /// X′·values, over as many rows as `values` has.
    [[nodiscard]] Matrix transposeTimes(const Matrix& values) const;
    /// The same with each entry of X squared.
    [[nodiscard]] Matrix squaredTransposeTimes(const Matrix& values) const;

    /// From weights with a row for each column of the Dataset and one for the bias, to this design's.
    /// Zeros if `weights` does not have that size.
    [[nodiscard]] Matrix compress(std::span<const double> weights, Eigen::Index outputs) const;
    /// The other way; unused columns get 0.
    [[nodiscard]] Matrix expand(const Matrix& weights) const;

private:
    DenseBlock m_block;
    bool m_isSparse;
    Matrix m_dense;
    Sparse m_sparse;
    Sparse m_basis; ///< A row of length 1 for each of our columns, in the Dataset's; the last is the bias.
};

} // namespace plateau
