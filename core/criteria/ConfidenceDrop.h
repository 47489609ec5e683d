#pragma once

#include "core/criteria/StoppingCriterion.h"

namespace plateau {

/// Stops once mean confidence on a fixed set has not risen at three checkpoints running (after Vlachos 2008;
/// the count is ours). The value is the largest of those rises.
class ConfidenceDrop final : public StoppingCriterion
{
public:
    [[nodiscard]] Verdict evaluate(std::span<const RoundSummary> history) const override;
};

} // namespace plateau
