#pragma once

#include "core/criteria/StoppingCriterion.h"

namespace plateau {

/// Stops once no pool item is informative and representative enough by QUIRE's measure (Huang et al. 2014).
/// The form is ours: the largest v / (1 + |μ|)² falls to a tuned share of its first value.
class QuireRule final : public StoppingCriterion
{
public:
    [[nodiscard]] Verdict evaluate(std::span<const RoundSummary> history) const override;
};

} // namespace plateau
