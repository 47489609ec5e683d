#pragma once

#include "core/base/Ids.h"
#include "core/labels/Label.h"

#include <Eigen/Core>
#include <Eigen/SparseCore>

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace plateau {

using DenseRows = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using SparseRows = Eigen::SparseMatrix<float, Eigen::RowMajor, std::int32_t>;
using Matrix = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using Vector = Eigen::VectorXd;

/// The ids from `first` up to, but without, `end`.
[[nodiscard]] std::vector<ItemId> itemsBetween(Eigen::Index first, Eigen::Index end);

/// A matrix with no values yet. A large one asks for huge pages, which are quicker to fill and to read.
[[nodiscard]] DenseRows allocateRows(Eigen::Index rows, Eigen::Index columns);

class PackedRows;

/// Another model's prediction for a row, in a project's classes; see Guesses.h.
struct Guess
{
    std::optional<Label> label;
    float sureness = 0; ///< Its confidence, in standard deviations from the usual one.
};

/// Immutable features, one row an item, dense or sparse.
class Dataset
{
public:
    Dataset() = default;
    explicit Dataset(DenseRows rows);
    explicit Dataset(SparseRows rows);

    [[nodiscard]] bool isSparse() const { return m_isSparse; }
    [[nodiscard]] const DenseRows& dense() const { return m_dense; }
    /// Always in compressed form.
    [[nodiscard]] const SparseRows& sparse() const { return m_sparse; }
    [[nodiscard]] Eigen::Index rows() const { return m_norms.size(); }
    [[nodiscard]] Eigen::Index columns() const { return m_isSparse ? m_sparse.cols() : m_dense.cols(); }

    /// How many of the last columns have a value in every row: all of dense data, and of sparse data the
    /// vectors that stand beside a text's words. Products treat them as a dense block.
    [[nodiscard]] Eigen::Index blockWidth() const { return m_isSparse ? m_blockWidth : columns(); }
    /// A row's values in those columns.
    [[nodiscard]] std::span<const float> blockOf(Eigen::Index row) const;
    /// Each row's Euclidean length.
    [[nodiscard]] const Eigen::VectorXf& norms() const { return m_norms; }
    /// The root of the mean squared row length: the scale of the data.
    [[nodiscard]] double rmsNorm() const { return m_rmsNorm; }

    /// One for each row, or none. They are no columns, so they move no row nearer to another. Whatever is
    /// made of the rows keeps them.
    [[nodiscard]] const std::vector<Guess>& guesses() const { return m_guesses; }
    [[nodiscard]] Dataset withGuesses(std::vector<Guess> guesses) &&;
    [[nodiscard]] std::vector<Guess> guessesOf(std::span<const ItemId> items) const;

    [[nodiscard]] Dataset subset(std::span<const ItemId> items) const;

    /// The same rows with `width` more columns at their end. `fill` writes those of one row.
    /// @throws Error if sparse data would have over two billion values.
    [[nodiscard]] Dataset extended(Eigen::Index width,
                                   const std::function<void(Eigen::Index row, float* out)>& fill) const;

    /// Rows [first, first + count) times `weights`, which has one row a column of the data.
    [[nodiscard]] DenseRows times(const DenseRows& weights, Eigen::Index first, Eigen::Index count) const;

    /// The dot product of each row with each row of `other`, which has the same form and columns.
    [[nodiscard]] DenseRows dots(const Dataset& other) const;

    /// The same for squared Euclidean distances.
    [[nodiscard]] DenseRows squaredDistances(const Dataset& other) const;

private:
    void measure();
    void findBlock();
    [[nodiscard]] DenseRows block(Eigen::Index first, Eigen::Index count) const;
    /// Rows of sparse data, without the block's columns.
    [[nodiscard]] SparseRows outsideBlock(Eigen::Index first, Eigen::Index count) const;

    bool m_isSparse = false;
    DenseRows m_dense;
    std::shared_ptr<const PackedRows> m_packed; ///< The same values, if they can be packed.
    SparseRows m_sparse;
    Eigen::VectorXf m_norms;
    double m_rmsNorm = 0;
    Eigen::Index m_blockWidth = 0;
    std::vector<Guess> m_guesses;
};

} // namespace plateau
