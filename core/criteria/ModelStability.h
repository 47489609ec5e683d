#pragma once

#include "core/criteria/StoppingCriterion.h"

namespace plateau {

/// Stops once no pool item's expected model change exceeds η (Zhang et al. 2017, eq. 8).
class ModelStability final : public StoppingCriterion
{
public:
    [[nodiscard]] Verdict evaluate(std::span<const RoundSummary> history) const override;
};

} // namespace plateau
