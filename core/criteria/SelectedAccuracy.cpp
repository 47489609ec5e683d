#include "core/criteria/SelectedAccuracy.h"

namespace plateau {

Verdict SelectedAccuracy::evaluate(std::span<const RoundSummary> history) const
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

} // namespace plateau
