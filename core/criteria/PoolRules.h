#pragma once

#include "core/criteria/StoppingCriterion.h"

namespace plateau {

// Published rules that stop once the model has few doubts left about the pool. Each judges the last round.

/// MC, OU and ME (Zhu et al. 2010): the pool's largest entropy, mean entropy or mean error falls below θ.
/// θ starts at 0.1. Whenever the statistic is below it but a prediction on the pool has changed, θ is lowered
/// by 0.01, down to 0.01; the size of that step is ours. It needs an earlier model to compare with.
[[nodiscard]] Verdict poolUncertaintyRule(std::span<const RoundSummary> history,
                                          double RoundSummary::* statistic);

/// Stops once no pool item lies inside the margin, |f(x)| < 1 (Schohn and Cohn 2000).
[[nodiscard]] Verdict marginExhaustionRule(std::span<const RoundSummary> history);

/// Stops once no pool item is informative and representative enough by QUIRE's measure (Huang et al. 2014).
/// The form is ours: the largest v / (1 + |μ|)² falls to a tuned share of its first value.
[[nodiscard]] Verdict quireRule(std::span<const RoundSummary> history);

/// Stops once a bagged committee agrees on the batch to be asked, 1 − vote entropy ≥ 0.99, at three
/// checkpoints running (after Tomanek et al. 2007; the constants are ours). The value is the lowest of the
/// three.
[[nodiscard]] Verdict committeeAgreementRule(std::span<const RoundSummary> history);

} // namespace plateau
