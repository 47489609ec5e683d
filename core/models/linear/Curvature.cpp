#include "core/models/linear/Curvature.h"

#include "core/base/Parallel.h"
#include "core/data/SparseProduct.h"

#include <numeric>

namespace plateau {
namespace {

/// Adds up `sumOf(top, count)` on all cores, over runs of the rows of `shape` that fit the cache.
template <typename Rows, typename SumOf>
double sumInRuns(const Rows& shape, const SumOf& sumOf)
{
    constexpr std::size_t runsForACore = 128;
    const Eigen::Index run = 1 + 4096 / shape.cols();
    std::vector<double> sums(std::size_t((shape.rows() + run - 1) / run));
    parallelChunks(sums.size(), runsForACore, [&](std::size_t first, std::size_t end) {
        for (auto at = Eigen::Index(first); at < Eigen::Index(end); ++at)
            sums[at] = sumOf(at * run, std::min(run, shape.rows() - at * run));
    });
    return std::accumulate(sums.begin(), sums.end(), 0.0);
}

/// Solves (A + diag(penalty))·x = residual, where `apply(direction, image)` multiplies by A.
template <typename Rows, typename Apply>
Rows conjugateGradients(Rows residual, const Vector& penalty, const Vector& scales, double tolerance,
                        int maxSteps, const Apply& apply)
{
    using Scalar = typename Rows::Scalar;
    const Rows penalties = penalty.cast<Scalar>().replicate(1, residual.cols());
    const Rows shrinks = scales.cast<Scalar>().replicate(1, residual.cols());
    Rows solution = Rows::Zero(residual.rows(), residual.cols());
    Rows direction = solution;
    Rows image = solution;
    const auto runOf = [](auto& rows, Eigen::Index top, Eigen::Index count) {
        return Eigen::Array<Scalar, Eigen::Dynamic, 1>::Map(&rows(top, 0), count * rows.cols());
    };
    const auto advance = [&](Scalar length) {
        return sumInRuns(residual, [&](Eigen::Index top, Eigen::Index count) {
            auto left = runOf(residual, top, count);
            runOf(solution, top, count) += length * runOf(direction, top, count);
            left -= length * runOf(image, top, count);
            return (left * runOf(shrinks, top, count) * left).sum();
        });
    };

    double energy = advance(0);
    double previous = energy;
    const double enough = tolerance * tolerance * energy;
    for (int step = 0; step < maxSteps && energy > enough; ++step) {
        direction = residual.cwiseProduct(shrinks) + Scalar(energy / previous) * direction;
        apply(direction, image);
        const double curve = sumInRuns(image, [&](Eigen::Index top, Eigen::Index count) {
            auto curved = runOf(image, top, count);
            curved += runOf(penalties, top, count) * runOf(direction, top, count);
            return (curved * runOf(direction, top, count)).sum();
        });
        previous = std::exchange(energy, advance(Scalar(energy / curve)));
    }
    return solution;
}

/// Products of tiny values would become denormal numbers, which are slow.
template <typename Values>
auto floatsOf(const Values& values)
{
    return values.unaryExpr([](double value) { return std::abs(value) > 1e-12 ? float(value) : 0.0F; });
}

} // namespace

Curvature::Curvature(const Design& design, Matrix probabilities, Vector weights, Vector penalty)
    : m_design(design)
    , m_probabilities(std::move(probabilities))
    , m_weights(std::move(weights))
    , m_penalty(std::move(penalty))
    , m_variances(m_weights.array() *
                  (m_probabilities.array() * (1 - m_probabilities.array())).rowwise().mean())
{
    constexpr Eigen::Index widestToFactor = 160;
    const Eigen::Index rows = m_probabilities.rows();
    if (m_probabilities.cols() == 1 && !design.isSparse() && design.columns() <= widestToFactor) {
        Eigen::MatrixXd hessian = weightedGram(design.dense(), m_variances);
        hessian.diagonal() += m_penalty;
        if (m_factor.emplace(hessian).info() == Eigen::Success)
            return;
        m_factor.reset();
    }
    // The same scale for every class keeps the steps clear of the direction that moves all classes alike,
    // which changes no probability and has next to no curvature.
    m_scales = (design.squaredTransposeTimes(m_variances).col(0) + m_penalty).cwiseInverse();
    if (m_probabilities.cols() == 1 || !design.block().hasRows())
        return;
    for (Eigen::Index top = 0; top < rows; top += DenseBlock::runRows)
        m_runs.emplace_back(
            floatsOf(m_probabilities.middleRows(top, std::min(DenseBlock::runRows, rows - top))).transpose());
    m_sparse = design.sparse().topLeftCorner(rows, design.blockStart()).cast<float>();
    m_sparseTransposed = m_sparse.transpose();
}

void Curvature::timesInFloats(const DenseRows& direction, DenseRows& outputs, DenseRows& image) const
{
    const Eigen::Index sparseColumns = m_sparse.cols();
    const auto multiply = [&](const SparseRows& sparse, const DenseRows& right, DenseRows& result) {
        constexpr Eigen::Index productsWorthAThread = 1 << 22;
        const Eigen::Index chunks = 1 + sparse.nonZeros() * right.cols() / productsWorthAThread;
        parallelChunks(std::size_t(sparse.rows()), std::size_t(1 + sparse.rows() / chunks),
                       [&](std::size_t first, std::size_t end) {
                           auto part = result.middleRows(Eigen::Index(first), Eigen::Index(end - first));
                           multiplySparseRows(sparse, Eigen::Index(first), right, part);
                       });
    };
    if (sparseColumns > 0) {
        outputs.resize(m_sparse.rows(), direction.cols());
        multiply(m_sparse, direction, outputs);
    }
    const auto curve = [&](std::size_t run, Eigen::Ref<DenseRows> values) {
        using Line = Eigen::Array<float, 1, Eigen::Dynamic>;
        const Eigen::Index top = Eigen::Index(run) * DenseBlock::runRows;
        if (sparseColumns > 0)
            values += outputs.middleRows(top, values.cols()).transpose();
        const auto chances = m_runs[run].array();
        const Line weights = m_weights.segment(top, values.cols()).cast<float>();
        Line mean = Line::Zero(values.cols());
        for (Eigen::Index output = 0; output < values.rows(); ++output)
            mean += values.row(output).array() * chances.row(output);
        for (Eigen::Index output = 0; output < values.rows(); ++output)
            values.row(output) = weights * chances.row(output) * (values.row(output).array() - mean);
        if (sparseColumns > 0)
            outputs.middleRows(top, values.cols()) = values.transpose();
    };
    const Eigen::Index rest = direction.rows() - sparseColumns;
    image.bottomRows(rest) = m_design.block()
                                 .thereAndBack(direction.bottomRows(rest), m_probabilities.rows(), curve)
                                 .cast<float>();
    multiply(m_sparseTransposed, outputs, image);
}

Matrix Curvature::times(const Matrix& direction) const
{
    return m_design.transposeTimes(timesOutputs(m_design.times(direction, m_probabilities.rows()))) +
           m_penalty.asDiagonal() * direction;
}

Matrix Curvature::timesOutputs(Matrix outputs) const
{
    if (outputs.cols() == 1) {
        Vector::Map(outputs.data(), outputs.rows()).array() *= m_variances.array();
    } else {
        for (Eigen::Index row = 0; row < outputs.rows(); ++row) {
            const double mean = outputs.row(row).dot(m_probabilities.row(row));
            outputs.row(row) =
                m_weights[row] * m_probabilities.row(row).array() * (outputs.row(row).array() - mean);
        }
    }
    return outputs;
}

Matrix Curvature::solve(const Matrix& right, double tolerance, int maxSteps, const Progress& progress) const
{
    if (m_factor)
        return m_factor->solve(Vector(right.col(0)));
    if (m_runs.empty()) {
        return conjugateGradients(
            right, m_penalty, m_scales, tolerance, maxSteps, [&](const Matrix& direction, Matrix& image) {
                progress.check();
                image =
                    m_design.transposeTimes(timesOutputs(m_design.times(direction, m_probabilities.rows())));
            });
    }
    DenseRows outputs;
    return conjugateGradients(DenseRows(floatsOf(right)), m_penalty, m_scales, tolerance, maxSteps,
                              [&](const DenseRows& direction, DenseRows& image) {
                                  progress.check();
                                  timesInFloats(direction, outputs, image);
                              })
        .cast<double>();
}

} // namespace plateau
