#include "core/criteria/CommitteeAgreement.h"

#include <algorithm>

namespace plateau {

Verdict CommitteeAgreement::evaluate(std::span<const RoundSummary> history) const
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
