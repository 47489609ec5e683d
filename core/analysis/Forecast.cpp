#include "core/analysis/Forecast.h"

#include "core/base/Parallel.h"
#include "core/base/RandomSample.h"
#include "core/models/linear/Curvature.h"
#include "core/models/linear/LogisticLoss.h"

#include <numeric>

namespace plateau {
namespace {

/// A draw of each row's gradient with respect to its outputs, whose covariance is weight × (diag p − pp′).
Matrix labelNoise(const Matrix& probabilities, const Vector& weights, Random& random)
{
    Matrix noise(weights.size(), probabilities.cols());
    for (Eigen::Index row = 0; row < noise.rows(); ++row) {
        for (Eigen::Index output = 0; output < noise.cols(); ++output)
            noise(row, output) =
                weights[row] > 0 ? random.normal() * std::sqrt(weights[row] * probabilities(row, output)) : 0;
        if (noise.cols() == 1)
            noise(row, 0) *= std::sqrt(1 - probabilities(row, 0));
        else
            noise.row(row) -= noise.row(row).sum() * probabilities.row(row);
    }
    return noise;
}

/// The accuracy or macro-F1 that the decisions of `outputs` can expect if `truth` gives the class
/// probabilities.
double expectedScore(const Matrix& outputs, const Matrix& truth, const Vector& weights, bool macroF1)
{
    const bool binary = outputs.cols() == 1;
    Eigen::ArrayXd hits = Eigen::ArrayXd::Zero(binary ? 2 : outputs.cols());
    Eigen::ArrayXd mentions = hits;
    mentions.tail(truth.cols()) = truth.transpose() * weights;
    if (binary)
        mentions[0] = weights.sum() - mentions[1];
    for (Eigen::Index row = 0; row < outputs.rows(); ++row) {
        Eigen::Index chosen = outputs(row, 0) > 0 ? 1 : 0;
        if (!binary)
            outputs.row(row).maxCoeff(&chosen);
        const double right = binary ? (chosen == 1 ? truth(row, 0) : 1 - truth(row, 0)) : truth(row, chosen);
        hits[chosen] += weights[row] * right;
        mentions[chosen] += weights[row];
    }
    return macroF1 ? (2 * hits / mentions.max(1e-9)).mean() : hits.sum() / weights.sum();
}

} // namespace

double forecastGain(const LogisticRegression& model, const FitRequest& request, std::span<const ItemId> pool,
                    bool macroF1)
{
    if (pool.empty())
        return 0;
    const std::size_t draws = model.weights().cols() == 1 ? 6 : 2;
    constexpr std::size_t poolSample = 5000;
    constexpr int steps = 25;

    std::vector<ItemId> items = request.examples.items;
    const auto labeled = Eigen::Index(items.size());
    const auto sample = sampleItems(Random(request.seed), pool, poolSample);
    items.insert(items.end(), sample.begin(), sample.end());
    const Design design(request.data, items, model.weights().cols());
    Vector poolWeights = Vector::Constant(design.rows(), double(pool.size()) / double(sample.size()));
    Vector allWeights = poolWeights;
    poolWeights.head(labeled).setZero();
    const Vector labelWeights = weightsOf(request.examples);
    allWeights.head(labeled) = labelWeights;

    const Matrix& full = model.weights();
    Matrix outputs =
        design.times(design.compress({full.data(), std::size_t(full.size())}, full.cols()), design.rows());
    const std::vector<Matrix> terms = model.prior().termsOf(request.data.guessesOf(items));
    for (Eigen::Index at = 0; at < std::ssize(terms); ++at)
        outputs += model.prior().weights()[at] * terms[at];
    const Matrix probabilities = probabilitiesOf(outputs);
    const Vector penalty = penaltyFor(design, request);
    const Curvature known(design, probabilities.topRows(labeled), labelWeights, penalty);
    const Curvature whole(design, probabilities, allWeights, penalty);

    std::vector<double> gains(draws);
    parallelFor(draws, [&](std::size_t draw) {
        Random random(request.seed, draw + 1);
        Matrix right = design.transposeTimes(labelNoise(probabilities, labelWeights, random));
        for (Eigen::Index row = 0; row < right.rows(); ++row) {
            for (Eigen::Index output = 0; output < right.cols(); ++output)
                right(row, output) += random.normal() * std::sqrt(penalty[row]);
        }
        const Matrix truth = known.solve(right, 0.02, steps, request.progress);
        const Matrix pull = whole.times(truth) - known.times(truth) +
                            design.transposeTimes(labelNoise(probabilities, poolWeights, random));
        const Matrix move = design.times(whole.solve(pull, 0.02, steps, request.progress), design.rows());
        // The opposite draw is as likely, and costs nothing more.
        for (const double sign : {1.0, -1.0}) {
            const Matrix later = outputs + sign * move;
            const Matrix belief = probabilitiesOf(later);
            gains[draw] += expectedScore(later, belief, allWeights, macroF1) -
                           expectedScore(outputs, belief, allWeights, macroF1);
        }
    });
    return std::max(0.0, std::accumulate(gains.begin(), gains.end(), 0.0) / double(2 * draws));
}

} // namespace plateau
