#include "core/criteria/ConfidenceDrop.h"

#include <algorithm>

namespace plateau {

Verdict ConfidenceDrop::evaluate(std::span<const RoundSummary> history) const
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
