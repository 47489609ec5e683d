#include "core/criteria/PoolRules.h"

#include <algorithm>

namespace plateau {

Verdict poolUncertaintyRule(std::span<const RoundSummary> history, double RoundSummary::* statistic)
{
    if (!lastScored(history) || !history.back().checkpoint)
        return {};
    int hundredths = 10;
    for (const RoundSummary& round : history.first(history.size() - 1)) {
        if (round.basis == history.back().basis && round.changed > 0 && round.*statistic < hundredths / 100.0)
            hundredths = std::max(1, hundredths - 1);
    }
    const RoundSummary& round = history.back();
    const double threshold = hundredths / 100.0;
    return {round.*statistic < threshold && round.changed == 0, round.*statistic, threshold};
}

Verdict marginExhaustionRule(std::span<const RoundSummary> history)
{
    const RoundSummary* round = lastScored(history);
    return round ? Verdict{round->minMargin >= 1, round->minMargin, 1} : Verdict{};
}

Verdict quireRule(std::span<const RoundSummary> history)
{
    const RoundSummary* round = lastScored(history);
    if (!round || !round->quire)
        return {};
    const auto first = std::ranges::find_if(
        history, [&](const RoundSummary& earlier) { return earlier.quire && earlier.basis == round->basis; });
    const double threshold = round->quireShare * *first->quire;
    return {*round->quire <= threshold, round->quire, threshold};
}

Verdict committeeAgreementRule(std::span<const RoundSummary> history)
{
    constexpr double enough = 0.99;
    const auto rounds = lastCheckpoints(history, 3);
    if (rounds.empty() ||
        !std::ranges::all_of(rounds, [](const auto* round) { return round->agreement.has_value(); }))
        return {};
    const double lowest = std::min({*rounds[0]->agreement, *rounds[1]->agreement, *rounds[2]->agreement});
    return {lowest >= enough, lowest, enough};
}

} // namespace plateau
