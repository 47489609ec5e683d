#include "core/criteria/SmallGain.h"

#include <algorithm>

namespace plateau {

Verdict SmallGain::evaluate(std::span<const RoundSummary> history) const
{
    const auto rounds = lastCheckpoints(history, 2);
    if (rounds.empty() || !rounds[0]->gain || !rounds[1]->gain)
        return {};
    const double points = 100 * std::max(*rounds[0]->gain, *rounds[1]->gain);
    return {rounds[0]->learning && points <= m_points, points, m_points};
}

} // namespace plateau
