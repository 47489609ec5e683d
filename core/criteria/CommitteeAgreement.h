#pragma once

#include "core/criteria/StoppingCriterion.h"

namespace plateau {

/// Stops once a bagged committee agrees on the batch to be asked, 1 − vote entropy ≥ 0.99, at three
/// checkpoints running (after Tomanek et al. 2007; the constants are ours). The value is the lowest of the
/// three.
class CommitteeAgreement final : public StoppingCriterion
{
public:
    [[nodiscard]] Verdict evaluate(std::span<const RoundSummary> history) const override;
};

} // namespace plateau
