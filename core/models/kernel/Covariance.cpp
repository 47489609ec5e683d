#include "core/models/kernel/Covariance.h"

#include "core/data/MatrixProduct.h"
#include "core/features/Kernel.h"
#include "core/models/kernel/Cholesky.h"
#include "core/simd/Decay.h"

namespace plateau {
namespace {

/// In double precision where it can be: with little noise, the rounding of floats would show.
Matrix scaledDistances(const Dataset& rows, const Dataset& others, const Vector& widths)
{
    if (rows.isSparse())
        return rows.squaredDistances(others).cast<double>() / (widths[0] * widths[0]);
    const Vector scales = widths.cwiseInverse().replicate(rows.columns() / widths.size(), 1);
    const Matrix left = rows.dense().cast<double>() * scales.asDiagonal();
    const Matrix right = others.dense().cast<double>() * scales.asDiagonal();
    Matrix distances = productOf(left, right.transpose());
    const Eigen::RowVectorXd squares = right.rowwise().squaredNorm();
    for (Eigen::Index row = 0; row < left.rows(); ++row)
        distances.row(row) =
            (squares.array() - 2 * distances.row(row).array() + left.row(row).squaredNorm()).max(0);
    return distances;
}

} // namespace

Covariance Covariance::suitedTo(const Dataset& data)
{
    const bool each = !data.isSparse() && data.columns() <= 64;
    return {.widths = Vector::Constant(each ? data.columns() : 1,
                                       2 * Kernel::suitedTo(data, Kernel::Kind::Rbf).width)};
}

Matrix Covariance::between(const Dataset& rows, const Dataset& others) const
{
    Matrix matrix = scaledDistances(rows, others, widths);
    simd::decay({matrix.data(), std::size_t(matrix.size())}, 0.5, signal);
    return matrix;
}

Matrix Covariance::inverseFactor(const Dataset& rows) const
{
    Matrix matrix = between(rows, rows);
    matrix.diagonal().setConstant(signal + noise);
    return inverseCholesky(matrix);
}

double Covariance::evidence(const Dataset& rows, const Vector& targets, Vector& gradient) const
{
    Matrix matrix = between(rows, rows);
    matrix.diagonal().setConstant(signal + noise);
    const Matrix factor = inverseCholesky(matrix);
    matrix.diagonal().setConstant(signal);
    const Vector whitened = factor * targets;
    const Vector alpha = factor.transpose() * whitened;
    // Each derivative is half the sum of this, entry by entry, times that of the matrix.
    Matrix pull = alpha * alpha.transpose() - lowerTransposeTimes(factor, factor);
    gradient.resize(2 + widths.size());
    gradient[1] = noise * pull.trace() / 2;
    pull.array() *= matrix.array();
    gradient[0] = pull.sum() / 2;
    if (widths.size() == 1) {
        gradient[2] = pull.cwiseProduct(scaledDistances(rows, rows, widths)).sum() / 2;
    } else {
        const Matrix x = rows.dense().cast<double>() * widths.cwiseInverse().asDiagonal();
        const Matrix pulled = Vector(pull.rowwise().sum()).asDiagonal() * x - productOf(pull, x);
        gradient.tail(widths.size()) = x.cwiseProduct(pulled).colwise().sum();
    }
    return factor.diagonal().array().log().sum() - whitened.squaredNorm() / 2;
}

Covariance Covariance::fitted(const Dataset& rows, const Vector& targets, const Covariance& usual, int steps,
                              const Progress& progress) const
{
    // Resilient propagation: only the gradient's signs count, so no scale has to be chosen.
    const Vector centre = usual.logarithms();
    Vector values = logarithms();
    Vector strides = Vector::Constant(values.size(), 0.1);
    Vector before = Vector::Zero(values.size());
    Vector best = values;
    double highest = std::numeric_limits<double>::lowest();
    for (int step = 0; step < steps; ++step) {
        progress.check();
        Vector gradient;
        const double value =
            fromLogarithms(values).evidence(rows, targets, gradient) - (values - centre).squaredNorm() / 4;
        gradient -= (values - centre) / 2;
        if (value > highest) {
            highest = value;
            best = values;
        }
        for (Eigen::Index at = 0; at < values.size(); ++at) {
            const bool turned = gradient[at] * before[at] < 0;
            strides[at] = turned ? strides[at] / 2 : std::min(0.7, strides[at] * 1.3);
            before[at] = turned ? 0 : gradient[at];
            values[at] = std::clamp(values[at] + std::copysign(strides[at], gradient[at]), centre[at] - 7,
                                    centre[at] + 5);
        }
        values[1] = std::max(values[1], values[0] + std::log(1e-4));
    }
    return fromLogarithms(best);
}

Vector Covariance::logarithms() const
{
    Vector values(2 + widths.size());
    values << signal, noise, widths;
    return values.array().log();
}

Covariance Covariance::fromLogarithms(const Vector& values)
{
    return {std::exp(values[0]), std::exp(values[1]), values.tail(values.size() - 2).array().exp()};
}

} // namespace plateau
