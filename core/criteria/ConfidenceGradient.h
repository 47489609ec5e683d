#pragma once

#include "core/criteria/StoppingCriterion.h"

namespace plateau {

/// GRAD (Laws and Schütze 2008). Watches the model's confidence in each item that it selected, and stops when
/// that reaches a new high while its median over the last 100 items rises by less than 0.00005.
/// The value is that rise. It often never fires.
class ConfidenceGradient final : public StoppingCriterion
{
public:
    [[nodiscard]] Verdict evaluate(std::span<const RoundSummary> history) const override;
};

} // namespace plateau
