#include "core/criteria/ModelStability.h"

namespace plateau {

Verdict ModelStability::evaluate(std::span<const RoundSummary> history) const
{
    const RoundSummary* round = lastScored(history);
    return round ? Verdict{round->stability <= round->eta, round->stability, round->eta} : Verdict{};
}

} // namespace plateau
