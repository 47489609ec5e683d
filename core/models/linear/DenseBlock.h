#pragma once

#include "core/data/Dataset.h"
#include "core/simd/Products.h"

#include <functional>

namespace plateau {

/// Dataset::blockOf() some rows, laid out for the products of a solver. They are taken in single precision
/// over short runs of rows, whose sums are added in double precision and in a fixed order.
class DenseBlock
{
public:
    using Weights = Eigen::Ref<const Matrix>;

    DenseBlock() = default;
    DenseBlock(const Dataset& data, std::span<const ItemId> items);

    [[nodiscard]] Eigen::Index width() const { return m_width; }
    /// It may have rows and no columns, and thereAndBack() then applies the bias alone.
    [[nodiscard]] bool hasRows() const { return !m_runs.empty(); }

    /// Adds X·weights to `result`, over as many rows as that has.
    void addTimes(const Weights& weights, Matrix& result) const;
    /// X′·values, over as many rows as `values` has.
    [[nodiscard]] Matrix transposeTimes(const Matrix& values) const;
    /// The same with each entry of X squared.
    [[nodiscard]] Matrix squaredTransposeTimes(const Matrix& values) const;

    static constexpr Eigen::Index runRows = 256;
    /// Rewrites the outputs of the run with that number: a column for each of its rows.
    using Change = std::function<void(std::size_t run, Eigen::Ref<DenseRows> outputs)>;
    /// X′·change(X·weights) over the first `rows`, where X has a last column of ones. A run stays in the
    /// cache.
    [[nodiscard]] Matrix thereAndBack(const Eigen::Ref<const DenseRows>& weights, Eigen::Index rows,
                                      const Change& change) const;

private:
    struct Run
    {
        simd::Panels rows;
        simd::Panels transposed;
    };

    Eigen::Index m_width = 0;
    std::vector<Run> m_runs;
};

/// X′·diag(weights)·X over as many rows as there are weights, to the same precision.
[[nodiscard]] Matrix weightedGram(const Matrix& rows, const Vector& weights);

} // namespace plateau
