#pragma once

#include "core/criteria/StoppingCriterion.h"

namespace plateau {

// Published rules that stop once successive models no longer differ. Each judges the last round.

/// GRAD (Laws and Schütze 2008). Watches the model's confidence in each item that it selected, and stops when
/// that reaches a new high while its median over the last 100 items rises by less than 0.00005.
/// The value is that rise. It often never fires.
[[nodiscard]] Verdict confidenceGradientRule(std::span<const RoundSummary> history);

/// Stops once successive models agree on a fixed set of items: Cohen's kappa, averaged over the last three
/// pairs, reaches 0.99 (Bloodgood and Vijay-Shanker 2009).
[[nodiscard]] Verdict stablePredictionsRule(std::span<const RoundSummary> history);

/// Stops once no prediction on the pool has changed since the checkpoint before (Zhu et al. 2010).
[[nodiscard]] Verdict classificationChangeRule(std::span<const RoundSummary> history);

/// Stops once the model already had 90% of the newly labeled items right (Zhu et al. 2010). Ours: they are
/// counted from one checkpoint to the next, as one lucky item would otherwise be enough.
[[nodiscard]] Verdict selectedAccuracyRule(std::span<const RoundSummary> history);

/// Stops once mean confidence on a fixed set has not risen at three checkpoints running (after Vlachos 2008;
/// the count is ours). The value is the largest of those rises.
[[nodiscard]] Verdict confidenceDropRule(std::span<const RoundSummary> history);

} // namespace plateau
