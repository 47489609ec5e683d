#include "core/analysis/SampleMean.h"

#include <cmath>
#include <limits>

namespace plateau {
namespace {

/// A little over 1.96, which pays for stopping once the interval is narrow.
constexpr double sampleQuantile = 2;

struct SampleFit
{
    double mean = 0;
    double variance = 0; ///< Of the mean.
    double skewness = 0; ///< Of the mean.
};

double slopeOn(std::span<const SampledValue> sample, double mean, double meanGuess)
{
    constexpr double steepest = 1.5;
    double products = 0;
    double squares = 0;
    for (const SampledValue& each : sample) {
        products += each.expansion * each.weight * (each.value - mean) * (each.guess - meanGuess);
        squares += each.expansion * std::pow(each.guess - meanGuess, 2);
    }
    return squares > 0 ? std::clamp(products / squares, 0.0, steepest) : 0;
}

/// How many items were drawn in the first phase, as far as those that were asked tell.
double drawnOf(std::span<const SampledValue> sample)
{
    double drawn = 0;
    for (const SampledValue& each : sample)
        drawn += each.expansion;
    return drawn;
}

/// @param padding is added to the squared errors, for those that a good model makes too seldom to be seen.
/// The second phase is taken to have at least as many.
SampleFit fitSample(std::span<const SampledValue> sample, const Population& population, bool usesGuesses,
                    double padding)
{
    const double count = drawnOf(sample);
    double weight = 0;
    double total = 0;
    double meanGuess = 0;
    for (const SampledValue& each : sample) {
        weight += each.expansion * each.weight / count;
        total += each.expansion * each.weight * each.value / count;
        meanGuess += each.expansion * each.guess / count;
    }
    const double plain = total / weight;
    const double slope = usesGuesses ? slopeOn(sample, plain, meanGuess) : 0;
    double squares = padding;
    double cubes = 0;
    double spread = 0;
    double secondPhase = 0;
    double leastOfSecondPhase = 0;
    for (const SampledValue& each : sample) {
        const double explained = slope * (each.guess - meanGuess);
        const double error = each.weight * (each.value - plain) - explained;
        const double excess = each.expansion * (each.expansion - 1);
        squares += each.expansion * error * error;
        cubes += each.expansion * error * error * error;
        spread += each.expansion * explained * explained / count;
        secondPhase += excess * error * error;
        leastOfSecondPhase = std::max(leastOfSecondPhase, excess * padding);
    }
    const double unsampled = std::max(0.0, 1 / count - 1 / population.size);
    const double unguessed = usesGuesses ? std::max(0.0, 1 / population.guessed - 1 / population.size) : 0;
    const double freedom = std::max(1.0, count - (usesGuesses ? 2 : 1));
    const double variance =
        (squares * unsampled + std::max(secondPhase, leastOfSecondPhase) / count) / freedom;
    return {plain + slope * (population.meanGuess - meanGuess) / weight,
            (variance + spread * unguessed) / (weight * weight),
            squares > 0 ? cubes / std::pow(squares, 1.5) : 0};
}

/// With fewer, the slope is too uncertain to be of use.
bool canUseGuesses(std::span<const SampledValue> sample, const Population& population)
{
    constexpr std::size_t fewest = 30;
    return population.guessed > 0 && sample.size() >= fewest;
}

std::size_t keptOf(std::span<const SampledValue> sample)
{
    return std::size_t(
        std::ranges::count_if(sample, [](const SampledValue& each) { return each.weight > 0; }));
}

/// The lower end for `share` of `size` draws.
double wilsonFloor(double share, double size)
{
    const double corrected = std::max(0.0, share - 0.5 / size);
    const double pull = sampleQuantile * sampleQuantile / size;
    return std::max(0.0, (corrected + pull / 2 - std::sqrt(pull * (corrected * (1 - corrected) + pull / 4))) /
                             (1 + pull));
}

} // namespace

Estimate sampledProportion(std::span<const SampledValue> sample, const Population& population)
{
    if (keptOf(sample) == 0)
        return {};
    const SampleFit plain = fitSample(sample, population, false, 0);
    const auto count = double(sample.size());
    const double unsampled = 1 - count / population.size;
    if (unsampled <= 0)
        return {plain.mean, plain.mean, plain.mean};
    double share = plain.mean;
    double size = double(keptOf(sample)) / unsampled;
    // Duplicates that were drawn as one, and a second phase, make the sample worth less than its size.
    if (plain.variance > 0)
        size = std::min(size, share * (1 - share) / plain.variance * count / (count - 1));
    if (canUseGuesses(sample, population)) {
        const SampleFit helped = fitSample(sample, population, true, 2);
        if (const double worth = helped.mean * (1 - helped.mean) / helped.variance; worth > size) {
            share = helped.mean;
            size = worth;
        }
    }
    return {share, std::min(share, wilsonFloor(share, size)),
            std::max(share, 1 - wilsonFloor(1 - share, size))};
}

Estimate sampledMean(std::span<const SampledValue> sample, const Population& population)
{
    constexpr std::size_t fewest = 10;
    constexpr double endless = std::numeric_limits<double>::infinity();
    const std::size_t kept = keptOf(sample);
    if (kept == 0 || (kept < fewest && double(sample.size()) < population.size))
        return {std::nullopt, -endless, endless};
    const SampleFit fit = fitSample(sample, population, canUseGuesses(sample, population), 0);
    // The first terms of the expansions of Student's quantile, and of Cornish and Fisher.
    const double quantile =
        sampleQuantile + (std::pow(sampleQuantile, 3) + sampleQuantile) / double(4 * kept);
    const double lean = fit.skewness * (2 * quantile * quantile + 1) / 6;
    const double error = std::sqrt(fit.variance);
    return {fit.mean, fit.mean - (quantile + std::max(0.0, -lean)) * error,
            fit.mean + (quantile + std::max(0.0, lean)) * error};
}

} // namespace plateau
