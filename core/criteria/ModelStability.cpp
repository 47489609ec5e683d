#include "core/criteria/ModelStability.h"

namespace plateau {

Verdict ModelStability::evaluate(std::span<const RoundSummary> history) const
{
    const RoundSummary* round = lastScored(history);
    return round ? Verdict{round->learning && round->stability <= round->eta, round->stability, round->eta}
                 : Verdict{};
}

std::vector<Verdict> ModelStability::trace(std::span<const RoundSummary> history) const
{
    // The score is a maximum over the pool, and wavers by about this much from round to round.
    constexpr double wavering = 1.25;
    std::vector<Verdict> verdicts = StoppingCriterion::trace(history);
    bool hasRisen = false;
    for (std::size_t at = history.size(); at-- > 0;) {
        if (history[at].basis != history.back().basis)
            break;
        const double eta = history.back().fitted ? history.back().eta : history[at].eta;
        hasRisen = hasRisen || history[at].stability > wavering * eta;
        verdicts[at].threshold = eta;
        verdicts[at].stop =
            verdicts[at].value && !hasRisen && history[at].learning && history[at].stability <= eta;
    }
    return verdicts;
}

} // namespace plateau
