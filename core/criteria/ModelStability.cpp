#include "core/criteria/ModelStability.h"

namespace plateau {

Verdict ModelStability::evaluate(std::span<const RoundSummary> history) const
{
    if (history.empty() || !history.back().fitted || history.back().pool == 0)
        return {};
    const RoundSummary& round = history.back();
    return {round.stability <= round.eta, round.stability, round.eta};
}

} // namespace plateau
