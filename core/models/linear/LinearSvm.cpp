#include "core/models/linear/LinearSvm.h"

#include "core/models/linear/HingeSolver.h"
#include "core/models/linear/LogisticLoss.h"

#include <limits>
#include <unordered_map>

namespace plateau {
namespace {

/// Duals are kept with their signs, so that one whose label has changed starts again from 0.
Matrix startingDuals(const FitRequest& request, Eigen::Index outputs)
{
    Matrix duals = Matrix::Zero(Eigen::Index(request.examples.size()), outputs);
    const WarmStart* start = request.warmStart;
    if (!start || start->duals.size() != start->items.size() * std::size_t(outputs))
        return duals;
    std::unordered_map<ItemId, const double*> known;
    for (std::size_t i = 0; i < start->items.size(); ++i)
        known[start->items[i]] = &start->duals[i * std::size_t(outputs)];
    for (Eigen::Index row = 0; row < duals.rows(); ++row) {
        if (const auto found = known.find(request.examples.items[row]); found != known.end())
            duals.row(row) = Eigen::Map<const Eigen::RowVectorXd>(found->second, outputs);
    }
    return duals;
}

Platt crossValidatedScaling(const Design& design, const Vector& signs, const Vector& costs,
                            const Vector& duals, Random& random, const Progress& progress)
{
    constexpr int foldCount = 3;
    std::vector<int> folds;
    int positives = 0;
    int negatives = 0;
    for (const double sign : signs)
        folds.push_back((sign > 0 ? positives++ : negatives++) % foldCount);

    std::vector<double> scores(folds.size());
    for (int fold = 0; fold < foldCount; ++fold) {
        Vector foldCosts = costs;
        for (Eigen::Index row = 0; row < design.rows(); ++row)
            foldCosts[row] = folds[row] == fold ? 0 : costs[row];
        Vector foldDuals = duals;
        const Matrix outputs = design.times(
            solveHinge(design, signs, foldCosts, foldDuals, 0.2, random, progress), design.rows());
        for (Eigen::Index row = 0; row < design.rows(); ++row)
            scores[row] = folds[row] == fold ? outputs(row, 0) : scores[row];
    }
    return Platt::fit(scores, {signs.data(), scores.size()});
}

struct Decision
{
    Eigen::Index best = 0;
    float lead = 0;
};

template <typename Row>
Decision decisionOf(const Row& outputs)
{
    if (outputs.size() == 1)
        return {outputs[0] > 0 ? 1 : 0, std::abs(outputs[0])};
    Eigen::Index best = 0;
    const float highest = outputs.maxCoeff(&best);
    float second = std::numeric_limits<float>::lowest();
    for (Eigen::Index other = 0; other < outputs.size(); ++other)
        second = other == best ? second : std::max(second, outputs[other]);
    return {best, highest - second};
}

/// Fills `prediction` and `lead`, and `gap` with the difference between the two highest outputs.
void decide(const DenseRows& outputs, std::span<const float> leanings, Scores& scores)
{
    const Eigen::Map<const Eigen::RowVectorXf> offsets(leanings.data(), Eigen::Index(leanings.size()));
    for (Eigen::Index row = 0; row < outputs.rows(); ++row) {
        const Decision plain = decisionOf(outputs.row(row));
        const Decision leaning = leanings.empty() ? plain : decisionOf(outputs.row(row) + offsets);
        scores.prediction[row] = float(leaning.best);
        scores.lead[row] = leaning.lead;
        scores.gap[row] = plain.lead;
    }
}

/// Fills `confidence` and `entropy` from probabilities in the shape of the outputs, after decide().
void describeProbabilities(const DenseRows& probabilities, Scores& scores)
{
    constexpr float tiny = 1e-30F;
    const Eigen::Index count = probabilities.rows();
    Eigen::Map<Eigen::ArrayXf> entropy(scores.entropy.data(), count);
    if (probabilities.cols() == 1) {
        const Eigen::Map<const Eigen::ArrayXf> p(probabilities.data(), count);
        entropy = -p * p.max(tiny).log() - (1 - p) * (1 - p).max(tiny).log();
    } else {
        const DenseRows terms = probabilities.array() * probabilities.array().max(tiny).log();
        entropy = -terms.rowwise().sum();
    }
    for (Eigen::Index row = 0; row < count; ++row) {
        const auto predicted = Eigen::Index(scores.prediction[row]);
        if (probabilities.cols() == 1)
            scores.confidence[row] = predicted == 1 ? probabilities(row, 0) : 1 - probabilities(row, 0);
        else
            scores.confidence[row] = probabilities(row, predicted);
    }
}

} // namespace

LinearSvm::LinearSvm(Matrix weights, std::vector<Platt> scalings, WarmStart duals)
    : LinearModel(std::move(weights))
    , m_scalings(std::move(scalings))
    , m_duals(std::move(duals))
{
}

std::shared_ptr<const LinearSvm> LinearSvm::fit(const FitRequest& request)
{
    const Design design(request.data, request.examples.items);
    const Eigen::Index outputs = outputsFor(request.examples.classCount);
    Matrix signedDuals = startingDuals(request, outputs);
    Matrix weights(design.columns(), outputs);
    std::vector<Platt> scalings(static_cast<std::size_t>(outputs));
    const Vector costs = request.c * weightsOf(request.examples);

    for (Eigen::Index output = 0; output < outputs; ++output) {
        const double positive = outputs == 1 ? 1 : double(output);
        Vector signs(design.rows());
        for (Eigen::Index row = 0; row < design.rows(); ++row)
            signs[row] = request.examples.targets[row] == positive ? 1 : -1;
        Vector duals = signedDuals.col(output).cwiseProduct(signs);
        Random random(request.seed, std::uint64_t(output));
        weights.col(output) = solveHinge(design, signs, costs, duals, 0.01, random, request.progress);
        signedDuals.col(output) = duals.cwiseProduct(signs);
        if (request.probabilities)
            scalings[output] = crossValidatedScaling(design, signs, costs, duals, random, request.progress);
    }
    WarmStart next{.items = request.examples.items,
                   .duals = {signedDuals.data(), signedDuals.data() + signedDuals.size()}};
    return std::make_shared<LinearSvm>(design.expand(weights), std::move(scalings), std::move(next));
}

void LinearSvm::scoreRows(const Dataset& data, Eigen::Index first, Eigen::Index count, Scores& scores) const
{
    DenseRows values = outputs(data, first, count);
    decide(values, offsets(), scores);
    for (Eigen::Index row = 0; row < count; ++row) {
        // An item on the margin is right about nine times in ten.
        scores.lead[row] *= 2;
        scores.margin[row] = values.row(row).cwiseAbs().minCoeff();
        scores.change[row] = scores.margin[row] < 1 ? data.norms()[first + row] : 0;
    }
    scale(values);
    describeProbabilities(values, scores);
}

DenseRows LinearSvm::probabilities(const Dataset& data, Eigen::Index first, Eigen::Index count) const
{
    DenseRows values = outputs(data, first, count);
    scale(values);
    if (values.cols() > 1)
        return values;
    DenseRows both(count, 2);
    both << 1 - values.array(), values;
    return both;
}

void LinearSvm::scale(DenseRows& values) const
{
    for (Eigen::Index output = 0; output < values.cols(); ++output) {
        const Platt& platt = m_scalings[output];
        const Eigen::ArrayXf logits = float(platt.slope) * values.col(output).array() + float(platt.offset);
        values.col(output) = (1 + (-logits).min(80).exp()).inverse();
    }
    if (values.cols() > 1)
        values.array().colwise() /= Eigen::VectorXf(values.rowwise().sum()).array();
}

Description LinearSvm::describe() const
{
    std::vector<Description> scalings;
    scalings.reserve(m_scalings.size());
    for (const Platt& platt : m_scalings)
        scalings.push_back({{"slope", platt.slope}, {"offset", platt.offset}});
    Description description = LinearModel::describe();
    description.front() = {"kind", "svm"};
    description.push_back({"platt", scalings});
    return description;
}

} // namespace plateau
