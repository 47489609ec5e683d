#pragma once

#include "core/criteria/StoppingCriterion.h"

namespace plateau {

/// The rule `auto` (ours): stops once the remaining items would add no more than the user is willing to give
/// up. It goes by the posterior's forecast where a round has one, and by the trend of its progress otherwise.
/// Its value is in points, and it never stops a model that has not been shown to beat chance.
///
/// The value is 100 × (r × G + U / 2). G is the forecast gain, r the share of it that comes true, and U the
/// share of the items in the largest kind that no label has touched; see unseenKinds(). Where a round could
/// not look for such kinds, it is 100 × r × (G + 1/n − 1/N), with n labels of N items.
class SmallGain final : public StoppingCriterion
{
public:
    /// For numbers, the share of the expected RMSE that is given up unless the user names an error.
    static constexpr double errorShare = 0.03;

    struct Options
    {
        double points = 0.5;         ///< The threshold for classes.
        std::optional<double> error; ///< For numbers, the fall in RMSE; by default `errorShare` of it.
        double realShare = 1;        ///< For rounds that have no RoundSummary::realShare.
    };

    explicit SmallGain(Options options)
        : m_options(options)
    {
    }

    [[nodiscard]] Verdict evaluate(std::span<const RoundSummary> history) const override;

private:
    Options m_options;
};

} // namespace plateau
