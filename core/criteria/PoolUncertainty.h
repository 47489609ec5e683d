#pragma once

#include "core/criteria/StoppingCriterion.h"

namespace plateau {

/// MC, OU and ME (Zhu et al. 2010): the pool's largest entropy, mean entropy or mean error falls below θ.
/// θ starts at 0.1. Whenever the statistic is below it but a prediction on the pool has changed, θ is lowered
/// by 0.01, down to 0.01; the size of that step is ours. It needs an earlier model to compare with.
class PoolUncertainty final : public StoppingCriterion
{
public:
    explicit PoolUncertainty(double RoundSummary::* statistic)
        : m_statistic(statistic)
    {
    }

    [[nodiscard]] Verdict evaluate(std::span<const RoundSummary> history) const override;

private:
    double RoundSummary::* m_statistic;
};

} // namespace plateau
