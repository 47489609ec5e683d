#pragma once

#include "core/simd/SparseProducts.h"

#include <Eigen/SparseCore>

namespace plateau {

/// Calls `work` with `width` as a compile-time constant where it is from 3 to 10, and else with
/// Eigen::Dynamic. Eigen's loop over a row of unknown length costs several times the arithmetic of so short a
/// row.
template <int Width = 3, typename Work>
void withFixedWidth(Eigen::Index width, const Work& work)
{
    if constexpr (Width > 10)
        work(std::integral_constant<int, Eigen::Dynamic>());
    else if (width == Width)
        work(std::integral_constant<int, Width>());
    else
        withFixedWidth<Width + 1>(width, work);
}

/// Fills `result` with the rows of `sparse`, from `first` on, times `weights`. All three are row-major, and
/// have no gaps between their rows.
template <typename T, typename Weights, typename Dense>
void multiplySparseRows(const Eigen::SparseMatrix<T, Eigen::RowMajor, std::int32_t>& sparse,
                        Eigen::Index first, const Weights& weights, Dense& result)
{
    if (const auto width = std::size_t(weights.cols()); width >= simd::narrowestSparseProduct) {
        for (Eigen::Index row = 0; row < result.rows(); ++row) {
            const std::int32_t* const starts = sparse.outerIndexPtr() + first + row;
            simd::multiplySparseRow({{sparse.innerIndexPtr() + starts[0], sparse.innerIndexPtr() + starts[1]},
                                     sparse.valuePtr() + starts[0]},
                                    weights.data(), std::span<T>(&result(row, 0), width));
        }
        return;
    }
    withFixedWidth(weights.cols(), [&](auto width) {
        using Row = Eigen::Matrix<T, 1, width()>;
        Row sum(1, weights.cols());
        for (Eigen::Index row = 0; row < result.rows(); ++row) {
            sum.setZero();
            for (typename std::decay_t<decltype(sparse)>::InnerIterator entry(sparse, first + row); entry;
                 ++entry)
                sum.noalias() += entry.value() *
                                 Eigen::Map<const Row>(weights.data() + entry.col() * sum.size(), sum.size());
            Eigen::Map<Row>(result.data() + row * sum.size(), sum.size()) = sum;
        }
    });
}

} // namespace plateau
