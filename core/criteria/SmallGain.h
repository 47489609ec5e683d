#pragma once

#include "core/criteria/StoppingCriterion.h"

namespace plateau {

/// The rule `auto` (ours): stops once the remaining items would add no more than the user is willing to give
/// up. It goes by the posterior's forecast where a round has one, and by the trend of its progress otherwise.
/// Its value is in points, and it never stops a model that has not been shown to beat chance.
class SmallGain final : public StoppingCriterion
{
public:
    explicit SmallGain(double points)
        : m_points(points)
    {
    }

    [[nodiscard]] Verdict evaluate(std::span<const RoundSummary> history) const override;

private:
    double m_points;
};

} // namespace plateau
