#include "core/models/linear/LogisticRegression.h"

#include "core/features/Smoothing.h"
#include "core/models/Scoring.h"
#include "core/models/linear/Curvature.h"
#include "core/models/linear/LogisticLoss.h"

#include <algorithm>

namespace plateau {

namespace {

/// Where examples far outnumber the weights, a fit to a few of them saves most of the steps from zero.
std::vector<double> coldStart(const FitRequest& request)
{
    const std::size_t few = request.examples.size() / 16;
    const auto weights = std::size_t((request.data.columns() + 1) * outputsFor(request.examples.classCount));
    if (few < std::max<std::size_t>(1000, 20 * weights))
        return {};
    const Examples some = request.examples.sample(few, request.seed);
    return LogisticRegression::fit(request.with(some))->warmStart().weights;
}

/// Fits the examples with the smoothing's features beside them. The model takes plain rows all the same.
std::shared_ptr<const LogisticRegression> fitSmoothed(const FitRequest& request)
{
    const Smoothing& smoothing = *request.smoothing;
    const Dataset plain = request.data.subset(request.examples.items);
    const DenseRows added = smoothing.apply(plain);
    const Dataset rows = plain.extended(Smoothing::width, [&](Eigen::Index row, float* out) {
        std::copy_n(&added(row, 0), Smoothing::width, out);
    });
    Examples examples = request.examples;
    examples.items = itemsBetween(0, rows.rows());

    WarmStart start;
    const Eigen::Index outputs = outputsFor(examples.classCount);
    if (request.warmStart && std::ssize(request.warmStart->weights) == (plain.columns() + 1) * outputs) {
        const Matrix weights =
            smoothing.unfold(Matrix::Map(request.warmStart->weights.data(), plain.columns() + 1, outputs));
        start.weights.assign(weights.data(), weights.data() + weights.size());
    }
    const auto wide = LogisticRegression::fit({.data = rows,
                                               .examples = examples,
                                               .c = request.c,
                                               .warmStart = &start,
                                               .seed = request.seed,
                                               .progress = request.progress,
                                               .guessPositions = request.guessPositions});
    return std::make_shared<LogisticRegression>(smoothing.fold(wide->weights()), wide->prior());
}

struct NewtonStep
{
    Matrix weights;
    Eigen::Vector2d prior = Eigen::Vector2d::Zero();
    double decrement = 0; ///< The squared distance from the optimum, in standard errors.
    /// How the other weights make up for one unit of each of the prior's.
    std::vector<Matrix> responses = {};
    double priorCurvature = 0; ///< Of the loss in the prior's first weight, while they do.
};

/// Makes `step` one for the prior's weights too, by eliminating the others from the Hessian.
/// @param solve applies the inverse of `curvature`.
void includePrior(NewtonStep& step, const GuessPrior& prior, std::span<const Matrix> terms,
                  const Design& design, const Curvature& curvature, const Matrix& residuals,
                  const Matrix& gradient, const std::function<Matrix(const Matrix&)>& solve)
{
    const auto dot = [](const Matrix& a, const Matrix& b) { return a.cwiseProduct(b).sum(); };
    Eigen::Vector2d slopes = Eigen::Vector2d::Zero();
    Eigen::Vector2d curvatures = GuessPrior::precisions();
    std::vector<Matrix>& responses = step.responses;
    for (Eigen::Index at = 0; at < std::ssize(terms); ++at) {
        const Matrix curved = curvature.timesOutputs(terms[at]);
        const Matrix coupling = design.transposeTimes(curved);
        responses.push_back(solve(coupling));
        slopes[at] = dot(terms[at], residuals) + prior.gradient()[at] - dot(gradient, responses.back());
        // Sureness is centred, so the two terms are all but independent.
        curvatures[at] += std::max(0.0, dot(terms[at], curved) - dot(coupling, responses.back()));
    }
    step.priorCurvature = curvatures[0];
    step.prior = -slopes.cwiseQuotient(curvatures);
    step.decrement -= slopes.dot(step.prior);
    for (Eigen::Index at = 0; at < std::ssize(terms); ++at)
        step.weights -= step.prior[at] * responses[at];
}

/// Shrinks the fitted prior by the chance that the guesses are useless. Features that can fit any labels
/// leave its weight so uncertain that useless guesses would otherwise keep some of it.
///
/// That chance is from the Savage-Dickey ratio: the density of a weight of 0 after the labels, over that
/// before. The ratio is rough with many classes, where useless guesses show at once anyway, so it then needs
/// more.
void discountPrior(GuessPrior& prior, Matrix& weights, const NewtonStep& last, const FitRequest& request)
{
    const double before = GuessPrior::precisions()[0];
    const double start = GuessPrior(request).weights()[0];
    const double ratio =
        std::sqrt(last.priorCurvature / before) *
        std::exp((before * start * start - last.priorCurvature * std::pow(prior.weights()[0], 2)) / 2);
    const double odds = ratio * 2 / std::pow(double(request.examples.classCount), 2);
    const Eigen::Vector2d step = -odds / (1 + odds) * prior.weights();
    prior.move(step);
    for (Eigen::Index at = 0; at < std::ssize(last.responses); ++at)
        weights -= step[at] * last.responses[at];
}

} // namespace

LogisticRegression::LogisticRegression(Matrix weights, GuessPrior prior)
    : LinearModel(std::move(weights))
    , m_prior(std::move(prior))
{
}

DenseRows LogisticRegression::outputs(const Dataset& data, Eigen::Index first, Eigen::Index count) const
{
    DenseRows values = LinearModel::outputs(data, first, count);
    if (!data.guesses().empty())
        m_prior.addTo(values, std::span(data.guesses()).subspan(std::size_t(first), std::size_t(count)));
    return values;
}

double LogisticRegression::defaultC(const Dataset& data, std::size_t)
{
    return std::clamp(20 / std::max(data.rmsNorm() * data.rmsNorm(), 1.0), 1.0, 20.0);
}

std::shared_ptr<const LogisticRegression> LogisticRegression::fit(const FitRequest& request)
{
    if (request.smoothing)
        return fitSmoothed(request);
    const Design design(request.data, request.examples.items, outputsFor(request.examples.classCount));
    const LogisticLoss loss(design, request);
    const Eigen::Index width = outputsFor(request.examples.classCount);
    Matrix weights = request.warmStart && !request.warmStart->weights.empty()
                         ? design.compress(request.warmStart->weights, width)
                         : design.compress(coldStart(request), width);
    Matrix outputs = design.times(weights, design.rows());
    GuessPrior prior(request);
    const std::vector<Matrix> terms = prior.termsOf(request.data.guessesOf(request.examples.items));
    for (Eigen::Index at = 0; at < std::ssize(terms); ++at)
        outputs += prior.weights()[at] * terms[at];
    double value = loss.value(weights, outputs);

    // A distance is summed over the weights, so with thousands of dense ones, or far more sparse ones, a
    // larger one is negligible.
    const bool isLarge = design.isAllBlock() && weights.size() >= 5000;
    const double nearEnough =
        isLarge ? 2e-5 * double(weights.size()) : std::max(1e-6 * double(weights.size()), 1e-3);
    const double tolerance = isLarge || nearEnough > 2 ? 0.2 : 0.05;
    // With hundreds of rows to a weight, the curvature changes little and is the dearest part of a step.
    const bool isTall = design.rows() >= std::max<Eigen::Index>(20'000, 400 * weights.size());
    std::optional<Curvature> curvature;
    double drift = 0; // Of the outputs since it was taken, as a root mean square.
    constexpr int maxIterations = 200;
    NewtonStep step;
    Matrix triedWeights;
    Matrix triedOutputs;
    for (int iteration = 0; iteration < maxIterations; ++iteration) {
        request.progress.check();
        Matrix probabilities = probabilitiesOf(outputs);
        const Matrix gradient = loss.gradient(weights, probabilities);
        const Matrix residuals = terms.empty() ? Matrix() : loss.residuals(probabilities);
        if (!curvature || drift > 0.25) {
            curvature.emplace(design, std::move(probabilities), loss.rowWeights(), loss.penalty());
            drift = 0;
        }
        const auto solve = [&](const Matrix& right) {
            return curvature->solve(right, tolerance, 100, request.progress);
        };
        step = {solve(gradient)};
        step.weights *= -1;
        step.decrement = -gradient.cwiseProduct(step.weights).sum();
        includePrior(step, prior, terms, design, *curvature, residuals, gradient, solve);
        if (!isTall)
            curvature.reset();
        // There the loss is so nearly quadratic that a step of a few standard errors needs no checking.
        if (isTall && terms.empty() && step.decrement < 4) {
            weights += step.weights;
            break;
        }
        Matrix stepOutputs = design.times(step.weights, design.rows());
        for (Eigen::Index at = 0; at < std::ssize(terms); ++at)
            stepOutputs += step.prior[at] * terms[at];

        const auto valueAt = [&](double length) {
            triedWeights = weights + length * step.weights;
            triedOutputs = outputs + length * stepOutputs;
            return loss.value(triedWeights, triedOutputs) + prior.penalty(length * step.prior);
        };
        double length = 1;
        double next = valueAt(length);
        while (!(next <= value - 0.01 * length * step.decrement) && length > 1e-8)
            next = valueAt(length /= 2);
        if (!(next < value))
            break;
        weights.swap(triedWeights);
        prior.move(length * step.prior);
        outputs.swap(triedOutputs);
        drift += length * std::sqrt(stepOutputs.squaredNorm() / double(stepOutputs.size()));
        value = next;
        if (step.decrement < nearEnough)
            break;
    }
    if (!terms.empty())
        discountPrior(prior, weights, step, request);
    return std::make_shared<LogisticRegression>(design.expand(weights), std::move(prior));
}

void LogisticRegression::scoreRows(const Dataset& data, Eigen::Index first, Eigen::Index count,
                                   Scores& scores) const
{
    const DenseRows values = outputs(data, first, count);
    simd::scoreLogistic(values.data(), std::size_t(values.cols()), offsets(), data.norms().data() + first,
                        scores);
}

} // namespace plateau
