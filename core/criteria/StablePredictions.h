#pragma once

#include "core/criteria/StoppingCriterion.h"

namespace plateau {

/// Stops once successive models agree on a fixed set of items: Cohen's kappa, averaged over the last three
/// pairs, reaches 0.99 (Bloodgood and Vijay-Shanker 2009).
class StablePredictions final : public StoppingCriterion
{
public:
    [[nodiscard]] Verdict evaluate(std::span<const RoundSummary> history) const override;
};

} // namespace plateau
