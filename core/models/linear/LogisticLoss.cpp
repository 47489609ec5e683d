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
    // The guessed class starts further ahead too, so the features need more room to overrule it. They get
    // that as the labels come, or the first few would overrule good guesses.
    const double reach = std::min(double(request.examples.classCount), double(request.examples.size()) / 4);
    const double room = request.usesGuesses() ? std::max(1.0, reach / 8) : 1;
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
    Matrix gradient = m_design.transposeTimes(residuals(probabilities));
    gradient += m_penalty.asDiagonal() * weights;
    return gradient;
}

} // namespace plateau
