#include "core/criteria/StablePredictions.h"

#include <algorithm>

namespace plateau {

Verdict StablePredictions::evaluate(std::span<const RoundSummary> history) const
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

} // namespace plateau
