#include "core/criteria/TrendRules.h"

#include <algorithm>

namespace plateau {

namespace {

double medianOf(std::span<const float> window)
{
    std::vector<float> values(window.begin(), window.end());
    std::ranges::sort(values);
    return (double(values[(values.size() - 1) / 2]) + double(values[values.size() / 2])) / 2;
}

} // namespace

Verdict confidenceGradientRule(std::span<const RoundSummary> history)
{
    constexpr std::size_t window = 100;
    constexpr double flat = 0.00005;
    if (history.empty() || history.back().selectedConfidence.empty())
        return {};
    std::vector<float> values;
    for (const RoundSummary& round : history)
        values.insert(values.end(), round.selectedConfidence.begin(), round.selectedConfidence.end());

    Verdict verdict{.threshold = flat};
    const std::size_t firstNew = std::max(values.size() - history.back().selectedConfidence.size(), window);
    const std::span<const float> all(values);
    for (std::size_t at = firstNew; at < values.size() && !verdict.stop; ++at) {
        const bool isPeak = values[at] > std::ranges::max(all.first(at));
        if (!isPeak && at + 1 < values.size())
            continue;
        const double rise =
            medianOf(all.subspan(at + 1 - window, window)) - medianOf(all.subspan(at - window, window));
        verdict = {isPeak && rise > 0 && rise < flat, rise, flat};
    }
    return verdict;
}

Verdict stablePredictionsRule(std::span<const RoundSummary> history)
{
    constexpr std::size_t window = 3;
    constexpr double minKappa = 0.99;
    const auto rounds = lastCheckpoints(history, window);
    // Two constant models have no kappa: they agree, but only because neither has learned anything.
    if (rounds.empty() ||
        !std::ranges::all_of(rounds, [](const auto* round) { return round->kappa.has_value(); }))
        return {};
    double mean = 0;
    for (const RoundSummary* round : rounds)
        mean += *round->kappa / window;
    return {mean >= minKappa, mean, minKappa};
}

Verdict classificationChangeRule(std::span<const RoundSummary> history)
{
    const RoundSummary* round = lastScored(history);
    return round && round->changed ? Verdict{round->changed == 0, round->changed, 0} : Verdict{};
}

Verdict selectedAccuracyRule(std::span<const RoundSummary> history)
{
    constexpr double enough = 0.9;
    const auto rounds = lastCheckpoints(history, 2);
    if (rounds.empty())
        return {};
    std::size_t right = 0;
    std::size_t asked = 0;
    for (const RoundSummary* round = rounds[0]; round != rounds[1]; --round) {
        right += round->selectedRight;
        asked += round->selectedConfidence.size();
    }
    if (asked == 0)
        return {};
    const double share = double(right) / double(asked);
    return {share >= enough, share, enough};
}

Verdict confidenceDropRule(std::span<const RoundSummary> history)
{
    const auto rounds = lastCheckpoints(history, 4);
    if (rounds.empty())
        return {};
    double rise = -1;
    for (std::size_t at = 0; at + 1 < rounds.size(); ++at)
        rise = std::max(rise, rounds[at]->meanConfidence - rounds[at + 1]->meanConfidence);
    return {rise <= 0, rise, 0};
}

} // namespace plateau
