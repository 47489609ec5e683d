#pragma once

#include "core/simd/Products.h"

#include <Eigen/Core>

/// Eigen is compiled for the oldest processors, so large products go through these, which are up to eight
/// times as fast. An operand is a matrix, a block of one, or the transpose of either.
namespace plateau {

template <typename Dense>
[[nodiscard]] simd::ViewOf<typename Dense::Scalar> viewOf(const Dense& matrix)
{
    return {matrix.data(), std::size_t(matrix.rows()), std::size_t(matrix.cols()),
            std::size_t(matrix.rowStride()), std::size_t(matrix.colStride())};
}

template <typename Left, typename Right>
[[nodiscard]] auto productOf(const Left& left, const Right& right)
{
    using Scalar = typename Left::Scalar;
    Eigen::Matrix<Scalar, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor> result(left.rows(), right.cols());
    simd::multiplyPanels(viewOf(left), simd::PanelsOf<Scalar>(viewOf(right)),
                         simd::ProductRows<Scalar>{result.data(), std::size_t(result.cols())});
    return result;
}

} // namespace plateau
