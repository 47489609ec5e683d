#include "core/models/linear/LogisticLoss.h"

#include "core/base/Parallel.h"

namespace plateau {

namespace {

/// Calls `work(top, count)` on all cores, for runs of rows that fit the cache.
template <typename Work>
void forRowsOf(const Matrix& outputs, const Work& work)
{
    parallelChunks(
        std::size_t(outputs.rows()), std::size_t(1 + (1 << 15) / outputs.cols()),
        [&](std::size_t first, std::size_t end) { work(Eigen::Index(first), Eigen::Index(end - first)); });
}

} // namespace

Matrix probabilitiesOf(Matrix outputs)
{
    forRowsOf(outputs, [&](Eigen::Index top, Eigen::Index count) {
        auto rows = outputs.middleRows(top, count).array();
        auto values = Eigen::ArrayXd::Map(&outputs(top, 0), rows.size());
        if (outputs.cols() == 1) {
            values = (1 + (-values).min(700).exp()).inverse();
            return;
        }
        rows.colwise() -= Eigen::ArrayXd(rows.rowwise().maxCoeff());
        values = values.exp();
        rows.colwise() /= Eigen::ArrayXd(rows.rowwise().sum());
    });
    return outputs;
}

Vector penaltyFor(const Design& design, const FitRequest& request)
{
    // The more classes there are, the fewer labels speak for the bias of each.
    const double varianceBesideGuesses = 0.03 + std::pow(6 / double(request.examples.classCount), 2);
    // The guessed class starts further ahead too, so the features need more room to overrule it.
    const double room = request.usesGuesses() ? std::max(1.0, double(request.examples.classCount) / 8) : 1;
    Vector penalty = Vector::Constant(design.columns(), 1 / (room * request.c));
    double& ofBias = penalty[design.columns() - 1];
    ofBias = request.usesGuesses() ? 1 / varianceBesideGuesses : ofBias / 100;
    return penalty;
}

Vector weightsOf(const Examples& examples)
{
    const auto count = Eigen::Index(examples.size());
    return examples.weights.empty() ? Vector(Vector::Ones(count))
                                    : Vector::Map(examples.weights.data(), count);
}

LogisticLoss::LogisticLoss(const Design& design, const FitRequest& request)
    : m_design(design)
    , m_targets(Matrix::Zero(design.rows(), outputsFor(request.examples.classCount)))
    , m_penalty(penaltyFor(design, request))
    , m_rowWeights(weightsOf(request.examples))
{
    for (Eigen::Index row = 0; row < design.rows(); ++row) {
        const double target = request.examples.targets[row];
        if (m_targets.cols() == 1)
            m_targets(row, 0) = target;
        else
            m_targets(row, Eigen::Index(target)) = 1;
    }
}

double LogisticLoss::value(const Matrix& weights, const Matrix& outputs) const
{
    Vector losses(outputs.rows());
    forRowsOf(outputs, [&](Eigen::Index top, Eigen::Index count) {
        const auto rows = outputs.middleRows(top, count);
        auto normalisers = losses.segment(top, count);
        if (outputs.cols() == 1) {
            const auto scores = Eigen::ArrayXd::Map(rows.data(), count);
            normalisers = scores.max(0) + (1 + (-scores.abs()).exp()).log();
        } else {
            const Vector largest = rows.rowwise().maxCoeff();
            Matrix shifted = rows.colwise() - largest;
            shifted = shifted.array().exp();
            normalisers = largest.array() + shifted.rowwise().sum().array().log();
        }
        normalisers -= rows.cwiseProduct(m_targets.middleRows(top, count)).rowwise().sum();
    });
    return losses.dot(m_rowWeights) + m_penalty.dot(weights.rowwise().squaredNorm()) / 2;
}

Matrix LogisticLoss::residuals(const Matrix& probabilities) const
{
    return m_rowWeights.asDiagonal() * (probabilities - m_targets);
}

Matrix LogisticLoss::gradient(const Matrix& weights, const Matrix& probabilities) const
{
    return m_design.transposeTimes(residuals(probabilities)) + m_penalty.asDiagonal() * weights;
}

Curvature::Curvature(const Design& design, Matrix probabilities, Vector weights, const Vector& penalty)
    : m_design(design)
    , m_probabilities(std::move(probabilities))
    , m_weights(std::move(weights))
    , m_penalties(penalty.replicate(1, m_probabilities.cols()))
    , m_variances(m_weights.asDiagonal() * (m_probabilities.array() * (1 - m_probabilities.array())).matrix())
{
    constexpr Eigen::Index widestToFactor = 160;
    if (m_probabilities.cols() == 1 && !design.isSparse() && design.columns() <= widestToFactor) {
        Eigen::MatrixXd hessian = weightedGram(design.dense(), m_variances.col(0));
        hessian.diagonal() += penalty;
        if (m_factor.emplace(hessian).info() == Eigen::Success)
            return;
        m_factor.reset();
    }
    // The same scale for every class keeps the steps clear of the direction that moves all classes alike,
    // which changes no probability and has next to no curvature.
    const Vector diagonal = design.squaredTransposeTimes(m_variances.rowwise().mean()).col(0) + penalty;
    m_scales = diagonal.cwiseInverse().replicate(1, m_probabilities.cols());
    if (m_probabilities.cols() == 1 || !design.isAllBlock())
        return;
    for (Eigen::Index top = 0; top < m_probabilities.rows(); top += DenseBlock::runRows) {
        const auto run =
            m_probabilities.middleRows(top, std::min(DenseBlock::runRows, m_probabilities.rows() - top))
                .array();
        // Products of tiny values would become denormal numbers, which are slow.
        m_runs.emplace_back((run > 1e-12).select(run, 0).cast<float>().transpose());
    }
}

Matrix Curvature::times(const Matrix& direction) const
{
    if (!m_runs.empty()) {
        const auto curve = [this](std::size_t run, Eigen::Ref<DenseRows> outputs) {
            using Line = Eigen::Array<float, 1, Eigen::Dynamic>;
            const auto chances = m_runs[run].array();
            const Line weights =
                m_weights.segment(Eigen::Index(run) * DenseBlock::runRows, outputs.cols()).cast<float>();
            Line mean = Line::Zero(outputs.cols());
            for (Eigen::Index output = 0; output < outputs.rows(); ++output)
                mean += outputs.row(output).array() * chances.row(output);
            for (Eigen::Index output = 0; output < outputs.rows(); ++output)
                outputs.row(output) = weights * chances.row(output) * (outputs.row(output).array() - mean);
        };
        return m_design.block().thereAndBack(direction, m_probabilities.rows(), curve) +
               m_penalties.cwiseProduct(direction);
    }
    Matrix result = m_design.transposeTimes(timesOutputs(m_design.times(direction, m_probabilities.rows())));
    result += m_penalties.cwiseProduct(direction);
    return result;
}

Matrix Curvature::timesOutputs(Matrix outputs) const
{
    if (outputs.cols() == 1) {
        outputs.array() *= m_variances.array();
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

    Matrix solution = Matrix::Zero(right.rows(), right.cols());
    Matrix residual = right;
    Matrix direction = residual.cwiseProduct(m_scales);
    double energy = residual.cwiseProduct(direction).sum();
    const double enough = tolerance * tolerance * energy;
    for (int step = 0; step < maxSteps && energy > enough; ++step) {
        progress.check();
        const Matrix image = times(direction);
        const double length = energy / direction.cwiseProduct(image).sum();
        solution += length * direction;
        residual -= length * image;
        const double previous = std::exchange(energy, residual.cwiseAbs2().cwiseProduct(m_scales).sum());
        direction = residual.cwiseProduct(m_scales) + energy / previous * direction;
    }
    return solution;
}

} // namespace plateau
