#include "core/criteria/Budget.h"

namespace plateau {

Verdict Budget::evaluate(std::span<const RoundSummary> history) const
{
    if (history.empty())
        return {};
    return {history.back().labeled >= m_labels, double(history.back().labeled), double(m_labels)};
}

} // namespace plateau
