#pragma once

#include "core/criteria/StoppingCriterion.h"

namespace plateau {

/// Stops once no prediction on the pool has changed since the checkpoint before (Zhu et al. 2010).
class ClassificationChange final : public StoppingCriterion
{
public:
    [[nodiscard]] Verdict evaluate(std::span<const RoundSummary> history) const override;
};

} // namespace plateau
