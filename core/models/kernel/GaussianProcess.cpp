#include "core/models/kernel/GaussianProcess.h"

#include "core/base/Random.h"
#include "core/features/Encoder.h"
#include "core/models/kernel/Cholesky.h"

#include <algorithm>
#include <numbers>

namespace plateau {
namespace {

Examples spreadExamples(const Examples& examples, std::size_t limit)
{
    Examples kept;
    for (const std::size_t at : spreadRows(examples.size(), limit))
        kept.add(examples.items[at], examples.targets[at]);
    return kept;
}

Vector scaledTargets(const Examples& examples, GaussianProcess::Scale scale)
{
    return (Eigen::Map<const Vector>(examples.targets.data(), Eigen::Index(examples.size())).array() -
            scale.centre) /
           scale.spread;
}

double spreadOf(const Examples& examples)
{
    const Vector targets = scaledTargets(examples, {});
    return (targets.array() - targets.mean()).matrix().stableNorm() / std::sqrt(double(targets.size()));
}

/// Takes the line through the guesses off the targets. Its slope is drawn towards 1 as by three more labels.
GaussianProcess::Scale subtractGuesses(const Dataset& data, Examples& examples)
{
    constexpr double madeUpLabels = 3;
    std::vector<double> guesses;
    std::vector<double> targets;
    for (std::size_t at = 0; !data.guesses().empty() && at < examples.size(); ++at) {
        if (const std::optional<Label>& guess = data.guesses()[examples.items[at]].label) {
            guesses.push_back(guess->number());
            targets.push_back(examples.targets[at]);
        }
    }
    if (guesses.empty())
        return {};
    GaussianProcess::Scale scale{.meanGuess = Vector::Map(guesses.data(), std::ssize(guesses)).mean()};
    const Vector centred = Vector::Map(guesses.data(), std::ssize(guesses)).array() - scale.meanGuess;
    const double before = spreadOf(examples);
    const double pull = madeUpLabels * std::max(before * before, 1e-30);
    scale.guessSlope = (centred.dot(Vector::Map(targets.data(), std::ssize(targets))) + pull) /
                       (centred.squaredNorm() + pull);
    for (std::size_t at = 0; at < examples.size(); ++at)
        examples.targets[at] -= scale.shiftOf(data, examples.items[at]);
    scale.unexplained = before > 0 ? std::pow(spreadOf(examples) / before, 2) : 1;
    return scale;
}

/// Eigen would go down each column, against the grain.
Vector columnSquares(const Matrix& matrix)
{
    Vector sums = Vector::Zero(matrix.cols());
    for (const auto row : matrix.rowwise())
        sums += row.cwiseAbs2();
    return sums;
}

/// For each row, the variance of its label given those of all the others.
Vector leftOutVariances(const Matrix& inverseFactor)
{
    return columnSquares(inverseFactor).cwiseInverse();
}

} // namespace

double GaussianProcess::Scale::shiftOf(const Dataset& data, Eigen::Index row) const
{
    if (data.guesses().empty())
        return 0;
    const std::optional<Label>& guess = data.guesses()[row].label;
    return guess ? guessSlope * (guess->number() - meanGuess) : 0;
}

GaussianProcess::GaussianProcess(const Dataset& data, const Examples& examples, Covariance covariance,
                                 Scale scale, const GaussianProcess* previous)
    : m_items(examples.items)
    , m_rows(data.subset(m_items))
    , m_covariance(std::move(covariance))
    , m_scale(scale)
{
    const bool extends =
        previous && previous->m_items.size() < m_items.size() &&
        std::ranges::equal(previous->m_items, std::span(m_items).first(previous->m_items.size())) &&
        previous->m_covariance.logarithms().isApprox(m_covariance.logarithms());
    if (extends) {
        const Dataset added = data.subset(std::span(m_items).subspan(previous->m_items.size()));
        Matrix own = m_covariance.between(added, added);
        own.diagonal().setConstant(m_covariance.signal + m_covariance.noise);
        m_factor =
            extendedInverseCholesky(previous->m_factor, m_covariance.between(added, previous->m_rows), own);
    } else {
        m_factor = m_covariance.inverseFactor(m_rows);
    }
    const Vector targets = scaledTargets(examples, scale);
    m_alpha = m_factor.transpose() * Vector(m_factor * targets);
    const Vector leftOut = targets - m_alpha.cwiseProduct(leftOutVariances(m_factor));
    m_heldOut.resize(leftOut.size(), 1);
    for (Eigen::Index row = 0; row < leftOut.size(); ++row)
        m_heldOut(row, 0) =
            float(scale.centre + scale.spread * leftOut[row] + scale.shiftOf(data, m_items[row]));
}

std::shared_ptr<const GaussianProcess> GaussianProcess::fit(const FitRequest& request)
{
    Examples examples = spreadExamples(request.examples, labelLimit);
    Scale scale = subtractGuesses(request.data, examples);
    scale.centre = scaledTargets(examples, {}).mean();
    // Equal labels have no spread; the process then predicts their value, and is all but sure of it.
    scale.spread = std::max({spreadOf(examples), 1e-9 * std::abs(scale.centre), 1e-30});

    const Covariance usual = Covariance::suitedTo(request.data);
    Covariance covariance = usual;
    const bool warm = request.warmStart &&
                      Eigen::Index(request.warmStart->weights.size()) == usual.widths.size() + 2 &&
                      request.warmStart->duals.empty();
    if (warm)
        covariance = Covariance::fromLogarithms(
            Eigen::Map<const Vector>(request.warmStart->weights.data(), usual.widths.size() + 2));
    if (!warm || request.retune) {
        const Examples sample = spreadExamples(examples, 500);
        covariance = covariance.fitted(request.data.subset(sample.items), scaledTargets(sample, scale), usual,
                                       warm ? 10 : 40, request.progress);
    }
    return std::make_shared<GaussianProcess>(request.data, examples, covariance, scale,
                                             dynamic_cast<const GaussianProcess*>(request.previous));
}

std::optional<double> GaussianProcess::explainedShare() const
{
    return 1 - m_scale.unexplained * m_alpha.cwiseProduct(leftOutVariances(m_factor)).squaredNorm() /
                   double(m_alpha.size());
}

std::optional<Model::Outlook> GaussianProcess::errorOutlook(const Dataset& data, std::span<const ItemId> pool,
                                                            std::uint64_t seed) const
{
    // Every item counts as if it were new: a labeled one with its own label left out.
    const auto labels = double(m_items.size());
    const double total = labels + double(pool.size());
    std::vector<ItemId> sample = Random(seed).sample(std::vector(pool.begin(), pool.end()), 1200);
    double now = leftOutVariances(m_factor).sum();
    for (const float deviation : score(data.subset(sample), Scores::Use::Predicting).confidence)
        now += std::pow(deviation / m_scale.spread, 2) * double(pool.size()) / double(sample.size());
    now /= total;

    // What is above the noise shrinks as a power of the labels; ½ is taken where that cannot be measured.
    const double noise = m_covariance.noise;
    double reached = labels;
    double excess = now - noise;
    double power = 0.5;
    if (!pool.empty() && (total <= 1200 || labels <= 600)) {
        sample.insert(sample.end(), m_items.begin(), m_items.end());
        sample = Random(seed).sample(std::move(sample), 1200);
        reached = double(sample.size());
        excess = leftOutVariances(m_covariance.inverseFactor(data.subset(sample))).mean() - noise;
        if (excess > 0 && now > noise)
            power = std::clamp(std::log((now - noise) / excess) / std::log(reached / labels), 0.25, 1.0);
    }
    const double later = noise + std::max(0.0, excess) * std::pow(reached / total, power);
    return Outlook{m_scale.spread * std::sqrt(now),
                   m_scale.spread * std::max(0.0, std::sqrt(now) - std::sqrt(later))};
}

std::shared_ptr<const Model> GaussianProcess::leaning(std::span<const float>) const
{
    return std::make_shared<GaussianProcess>(*this);
}

DenseRows GaussianProcess::outputs(const Dataset& data, Eigen::Index first, Eigen::Index count) const
{
    const Vector means =
        m_covariance.between(data.subset(itemsBetween(first, first + count)), m_rows) * m_alpha;
    DenseRows values(count, 1);
    for (Eigen::Index row = 0; row < count; ++row)
        values(row, 0) =
            float(m_scale.centre + m_scale.spread * means[row] + m_scale.shiftOf(data, first + row));
    return values;
}

WarmStart GaussianProcess::warmStart() const
{
    const Vector values = m_covariance.logarithms();
    return {.weights = {values.begin(), values.end()}};
}

void GaussianProcess::scoreRows(const Dataset& data, Eigen::Index first, Eigen::Index count,
                                Scores& scores) const
{
    const Matrix k = m_covariance.between(m_rows, data.subset(itemsBetween(first, first + count)));
    const Matrix half = lowerTimes(m_factor, k);
    const Vector means = k.transpose() * m_alpha;
    const Vector known = columnSquares(half);
    const Vector lengths = scores.use == Scores::Use::Ranking
                               ? columnSquares(lowerTransposeTimes(m_factor, half))
                               : Vector::Zero(count);
    for (Eigen::Index row = 0; row < count; ++row) {
        const double variance = std::max(0.0, m_covariance.signal - known[row]);
        scores.prediction[row] =
            float(m_scale.centre + m_scale.spread * means[row] + m_scale.shiftOf(data, first + row));
        scores.confidence[row] = float(m_scale.spread * std::sqrt(variance + m_covariance.noise));
        scores.gap[row] = float(-variance);
        scores.change[row] = float(std::sqrt(2 * variance / std::numbers::pi * (1 + lengths[row])) /
                                   (variance + m_covariance.noise));
    }
}

Description GaussianProcess::describe() const
{
    return {{"kind", "gpr"},
            {"signal", m_covariance.signal},
            {"noise", m_covariance.noise},
            {"widths", numberList(m_covariance.widths)},
            {"centre", m_scale.centre},
            {"spread", m_scale.spread},
            {"points", describeRows(m_rows)},
            {"alpha", numberList(m_alpha)}};
}

} // namespace plateau
