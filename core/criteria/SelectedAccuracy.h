#pragma once

#include "core/criteria/StoppingCriterion.h"

namespace plateau {

/// Stops once the model already had 90% of the newly labeled items right (Zhu et al. 2010). Ours: they are
/// counted from one checkpoint to the next, as one lucky item would otherwise be enough.
class SelectedAccuracy final : public StoppingCriterion
{
public:
    [[nodiscard]] Verdict evaluate(std::span<const RoundSummary> history) const override;
};

} // namespace plateau
