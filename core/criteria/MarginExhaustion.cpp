#include "core/criteria/MarginExhaustion.h"

namespace plateau {

Verdict MarginExhaustion::evaluate(std::span<const RoundSummary> history) const
{
    const RoundSummary* round = lastScored(history);
    return round ? Verdict{round->minMargin >= 1, round->minMargin, 1} : Verdict{};
}

} // namespace plateau
