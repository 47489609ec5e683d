#pragma once

#include "core/criteria/StoppingCriterion.h"

namespace plateau {

/// Stops once no pool item's expected model change exceeds η (Zhang et al. 2017, eq. 8).
///
/// For a bounded Lipschitz loss, one more label then hardly moves the weights (Theorem 5.8), which bounds the
/// gap between true and training loss (Theorem 5.9). Both treat the selected items as independent draws.
class ModelStability final : public StoppingCriterion
{
public:
    [[nodiscard]] Verdict evaluate(std::span<const RoundSummary> history) const override;
    /// Since the last change of basis, every round is judged by the η that is now in force. A stop is taken
    /// back if the score has since risen well above that.
    [[nodiscard]] std::vector<Verdict> trace(std::span<const RoundSummary> history) const override;
};

} // namespace plateau
