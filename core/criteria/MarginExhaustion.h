#pragma once

#include "core/criteria/StoppingCriterion.h"

namespace plateau {

/// Stops once no pool item lies inside the margin, |f(x)| < 1 (Schohn and Cohn 2000).
class MarginExhaustion final : public StoppingCriterion
{
public:
    [[nodiscard]] Verdict evaluate(std::span<const RoundSummary> history) const override;
};

} // namespace plateau
