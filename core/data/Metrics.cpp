#include "core/data/Metrics.h"

#include <algorithm>
#include <cmath>

namespace plateau {

Interval wilson(std::size_t right, std::size_t total)
{
    constexpr double z = 1.96;
    const auto n = double(total);
    const double p = double(right) / n;
    const double centre = p + z * z / (2 * n);
    const double spread = z * std::sqrt(p * (1 - p) / n + z * z / (4 * n * n));
    const double scale = 1 + z * z / n;
    return {p, std::clamp((centre - spread) / scale, 0.0, p), std::clamp((centre + spread) / scale, p, 1.0)};
}

Estimate differenceOf(const Estimate& first, const Estimate& second)
{
    if (!first.value || !second.value)
        return {std::nullopt, first.low - second.high, first.high - second.low};
    const double gap = *first.value - *second.value;
    return {gap, gap - std::hypot(*first.value - first.low, second.high - *second.value),
            gap + std::hypot(first.high - *first.value, *second.value - second.low)};
}

Interval rootMeanSquare(std::span<const double> squares)
{
    const auto n = double(squares.size());
    double mean = 0;
    for (const double square : squares)
        mean += square / n;
    if (mean <= 0)
        return {};
    // Normal errors have a relative variance of 2; a few checks cannot show that it is less.
    double relativeVariance = 0;
    for (const double square : squares)
        relativeVariance += std::pow(square / mean - 1, 2) / n;
    const double factor = std::exp(1.96 * std::sqrt(std::max(2.0, relativeVariance) / n) / 2);
    return {std::sqrt(mean), std::sqrt(mean) / factor, std::sqrt(mean) * factor};
}

Confusion::Confusion(std::size_t classCount)
    : m_counts(classCount * classCount)
    , m_truths(classCount)
    , m_predictions(classCount)
{
}

void Confusion::add(std::size_t truth, std::size_t predicted, double weight)
{
    m_truths.at(truth) += weight;
    m_predictions.at(predicted) += weight;
    m_counts[truth * classCount() + predicted] += weight;
    m_total += weight;
}

double Confusion::count(std::size_t truth, std::size_t predicted) const
{
    return m_counts[truth * classCount() + predicted];
}

double Confusion::accuracy() const
{
    double right = 0;
    for (std::size_t index = 0; index < classCount(); ++index)
        right += count(index, index);
    return m_total > 0 ? right / m_total : 0;
}

std::optional<double> Confusion::precision(std::size_t index) const
{
    if (m_predictions[index] <= 0)
        return std::nullopt;
    return count(index, index) / m_predictions[index];
}

std::optional<double> Confusion::recall(std::size_t index) const
{
    if (m_truths[index] <= 0)
        return std::nullopt;
    return count(index, index) / m_truths[index];
}

double Confusion::macroF1() const
{
    double sum = 0;
    double seen = 0;
    for (std::size_t index = 0; index < classCount(); ++index) {
        if (const double mentions = m_truths[index] + m_predictions[index]; mentions > 0) {
            sum += 2 * count(index, index) / mentions;
            ++seen;
        }
    }
    return seen > 0 ? sum / seen : 0;
}

std::optional<double> Confusion::kappa() const
{
    if (m_total <= 0)
        return std::nullopt;
    double chance = 0;
    for (std::size_t index = 0; index < classCount(); ++index)
        chance += (m_truths[index] / m_total) * (m_predictions[index] / m_total);
    if (chance >= 1)
        return std::nullopt;
    return (accuracy() - chance) / (1 - chance);
}

Interval macroF1Interval(std::span<const std::size_t> right, std::span<const std::size_t> involved)
{
    const auto f1 = [](double jaccard) { return 2 * jaccard / (1 + jaccard); };
    double sum = 0;
    double below = 0;
    double above = 0;
    double seen = 0;
    for (std::size_t at = 0; at < right.size(); ++at) {
        if (involved[at] == 0)
            continue;
        const Interval share = wilson(right[at], involved[at]);
        sum += f1(share.value);
        below += std::pow(f1(share.value) - f1(share.low), 2);
        above += std::pow(f1(share.high) - f1(share.value), 2);
        ++seen;
    }
    const auto classes = double(right.size());
    const double value = sum / std::max(seen, 1.0);
    return {value, std::min(value, (sum - std::sqrt(below)) / classes),
            std::max(value, (sum + std::sqrt(above) + classes - seen) / classes)};
}

} // namespace plateau
