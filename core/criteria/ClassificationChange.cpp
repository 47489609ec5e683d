#include "core/criteria/ClassificationChange.h"

namespace plateau {

Verdict ClassificationChange::evaluate(std::span<const RoundSummary> history) const
{
    const RoundSummary* round = lastScored(history);
    return round && round->changed ? Verdict{round->changed == 0, round->changed, 0} : Verdict{};
}

} // namespace plateau
