#include "core/models/kernel/Cholesky.h"

#include "core/base/Error.h"
#include "core/base/Parallel.h"
#include "core/data/MatrixProduct.h"

#include <Eigen/Cholesky>

namespace plateau {
namespace {

/// `stripAt(top, count)` gives those rows of the left side, without the zeros that they end in.
template <typename StripAt>
Matrix productInStrips(Eigen::Index rows, const simd::PanelsOf<double>& right, const StripAt& stripAt)
{
    constexpr std::size_t stripRows = 48;
    constexpr std::size_t productsWorthAThread = 1 << 23;
    const std::size_t strips = 1 + productsWorthAThread / (1 + stripRows * right.rows() * right.columns());
    Matrix result(rows, right.columns());
    parallelChunks(std::size_t(rows), strips * stripRows, [&](std::size_t first, std::size_t end) {
        for (; first < end; first += stripRows) {
            const auto top = Eigen::Index(first);
            const auto strip = stripAt(top, Eigen::Index(std::min(stripRows, end - first)));
            simd::multiplyPanels(viewOf(strip), right, {result.row(top).data(), right.columns()});
        }
    });
    return result;
}

} // namespace

Matrix lowerTimes(const Matrix& lower, const Matrix& right)
{
    return productInStrips(
        lower.rows(), simd::PanelsOf<double>(viewOf(right)),
        [&](Eigen::Index top, Eigen::Index count) { return lower.block(top, 0, count, top + count); });
}

Matrix lowerTransposeTimes(const Matrix& lower, const Matrix& right)
{
    // With its rows in reverse, the zeros of each column come last.
    const Eigen::Index size = lower.rows();
    return productInStrips(size, simd::PanelsOf<double>(viewOf(Matrix(right.colwise().reverse()))),
                           [&](Eigen::Index top, Eigen::Index count) {
                               return Eigen::MatrixXd(
                                   lower.block(top, top, size - top, count).colwise().reverse().transpose());
                           });
}

// NOLINTNEXTLINE(misc-no-recursion): each call halves the matrix.
Matrix inverseCholesky(const Eigen::Ref<const Matrix>& matrix)
{
    constexpr Eigen::Index small = 48;
    const Eigen::Index size = matrix.rows();
    if (size > small) {
        const Eigen::Index half = size / 2;
        return extendedInverseCholesky(inverseCholesky(matrix.topLeftCorner(half, half)),
                                       matrix.bottomLeftCorner(size - half, half),
                                       matrix.bottomRightCorner(size - half, size - half));
    }
    const Eigen::LLT<Eigen::MatrixXd> factor(matrix);
    if (factor.info() != Eigen::Success)
        throw Error("The Gaussian process cannot be fitted to these labels. Check them for extreme values.");
    return factor.matrixL().solve(Eigen::MatrixXd::Identity(size, size));
}

// NOLINTNEXTLINE(misc-no-recursion)
Matrix extendedInverseCholesky(const Matrix& ofA, const Eigen::Ref<const Matrix>& b,
                               const Eigen::Ref<const Matrix>& c)
{
    // The factor is [L 0; M N], where M′ = L⁻¹B′ and NN′ = C − MM′. Its inverse is [L⁻¹ 0; −N⁻¹ML⁻¹ N⁻¹].
    const Matrix link = lowerTimes(ofA, b.transpose());
    const Matrix corner = inverseCholesky(c - productOf(Matrix(link.transpose()), link));
    Matrix inverse = Matrix::Zero(ofA.rows() + c.rows(), ofA.rows() + c.rows());
    inverse.topLeftCorner(ofA.rows(), ofA.rows()) = ofA;
    inverse.bottomRows(c.rows()) << -lowerTimes(corner, lowerTransposeTimes(ofA, link).transpose()), corner;
    return inverse;
}

} // namespace plateau
