#include "core/criteria/PoolUncertainty.h"

#include <algorithm>

namespace plateau {

Verdict PoolUncertainty::evaluate(std::span<const RoundSummary> history) const
{
    if (!lastScored(history) || !history.back().checkpoint)
        return {};
    int hundredths = 10;
    for (const RoundSummary& round : history.first(history.size() - 1)) {
        if (round.basis == history.back().basis && round.changed > 0 &&
            round.*m_statistic < hundredths / 100.0)
            hundredths = std::max(1, hundredths - 1);
    }
    const RoundSummary& round = history.back();
    const double threshold = hundredths / 100.0;
    return {round.*m_statistic < threshold && round.changed == 0, round.*m_statistic, threshold};
}

} // namespace plateau
