#include "core/criteria/QuireRule.h"

#include <algorithm>

namespace plateau {

Verdict QuireRule::evaluate(std::span<const RoundSummary> history) const
{
    const RoundSummary* round = lastScored(history);
    if (!round || !round->quire)
        return {};
    const auto first = std::ranges::find_if(
        history, [&](const RoundSummary& earlier) { return earlier.quire && earlier.basis == round->basis; });
    const double threshold = round->quireShare * *first->quire;
    return {*round->quire <= threshold, round->quire, threshold};
}

} // namespace plateau
