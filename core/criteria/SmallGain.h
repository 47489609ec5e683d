#pragma once

#include "core/criteria/StoppingCriterion.h"

namespace plateau {

/// The rule `auto` (ours): stops once the remaining items would add no more than the user is willing to give
/// up. It goes by the posterior's forecast where a round has one, and by the trend of its progress otherwise.
/// Its value is in points, and it never stops a model that has not been shown to beat chance.
class SmallGain final : public StoppingCriterion
{
public:
    /// For numbers, the value is a fall in RMSE, and `error` its threshold; by default 5% of the RMSE.
    SmallGain(double points, std::optional<double> error)
        : m_points(points)
        , m_error(error)
    {
    }

    [[nodiscard]] Verdict evaluate(std::span<const RoundSummary> history) const override;

private:
    double m_points;
    std::optional<double> m_error;
};

} // namespace plateau
