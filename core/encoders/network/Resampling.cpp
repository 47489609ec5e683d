#include "core/encoders/network/Resampling.h"

#include "core/data/MatrixProduct.h"

#include <algorithm>
#include <cmath>

namespace plateau {

namespace {

/// Keys' kernel, whose slope at 1 is `slope`.
double cubicWeight(double distance, double slope)
{
    const double x = std::abs(distance);
    if (x < 1)
        return ((slope + 2) * x - (slope + 3)) * x * x + 1;
    return x < 2 ? (((x - 5) * x + 8) * x - 4) * slope : 0;
}

} // namespace

DenseRows resamplingMatrix(Eigen::Index from, Eigen::Index to, Bicubic kind)
{
    const bool isPillow = kind == Bicubic::Pillow;
    const double ratio = double(from) / double(to);
    const double spread = isPillow ? std::max(ratio, 1.0) : 1;
    DenseRows matrix = DenseRows::Zero(to, from);
    for (Eigen::Index row = 0; row < to; ++row) {
        const double centre = (double(row) + 0.5) * ratio - 0.5;
        for (auto at = Eigen::Index(std::floor(centre - 2 * spread)); double(at) < centre + 2 * spread;
             ++at) {
            // Beyond an edge Pillow has nothing, and Torch repeats the last value.
            const Eigen::Index inside = std::clamp<Eigen::Index>(at, 0, from - 1);
            if (!isPillow || inside == at)
                matrix(row, inside) +=
                    float(cubicWeight((double(at) - centre) / spread, isPillow ? -0.5 : -0.75));
        }
        matrix.row(row) /= matrix.row(row).sum();
    }
    return matrix;
}

DenseRows resampled(const DenseRows& grid, const DenseRows& down, const DenseRows& across)
{
    const DenseRows lines = productOf(down, grid);
    const Eigen::Index channels = grid.cols() / across.cols();
    DenseRows result(down.rows(), across.rows() * channels);
    for (Eigen::Index row = 0; row < lines.rows(); ++row)
        DenseRows::Map(&result(row, 0), across.rows(), channels) =
            productOf(across, DenseRows::Map(&lines(row, 0), across.cols(), channels));
    return result;
}

} // namespace plateau
