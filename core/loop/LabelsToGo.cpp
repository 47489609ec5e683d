#include "core/loop/LabelsToGo.h"

#include "core/loop/RoundSteps.h"

#include <algorithm>
#include <cmath>

namespace plateau {

std::optional<LabelRange> labelsToGo(const RuleCurve& rule, std::span<const RoundSummary> history)
{
    const RoundSummary& latest = history.back();
    if (rule.current().empty() || latest.pool == 0)
        return std::nullopt;
    const RulePoint& now = rule.points.back();
    if (rule.name == "budget") {
        const auto left = std::size_t(std::max(1.0, now.threshold - now.value));
        return LabelRange{left, left};
    }
    const auto checkpoint = std::find_if(history.rbegin(), history.rend(),
                                         [](const RoundSummary& round) { return round.checkpoint; });
    if (rule.name != "auto" || checkpoint == history.rend() || now.threshold <= 0)
        return std::nullopt;

    // A power law in the forecast's distance from its threshold, the labels so far and the errors that the
    // model expects in the pool, fitted by least squares to runs on public data.
    const double distance = std::max(0.0, std::log(now.value / now.threshold)) + 0.2;
    const double errors = 1 + (checkpoint->error ? 1 : checkpoint->meanError) * double(checkpoint->pool);
    const double fromCheckpoint = (checkpoint->gain ? 1.8 : 2.2) * std::pow(distance, 1.06) *
                                  std::pow(double(checkpoint->inTurn()), 0.42) * std::pow(errors, 0.38);
    const double spread = std::sqrt(3.0);
    const double soonest = std::max(1.0, double(nextCheckpoint(*checkpoint)) - double(latest.labels));
    const double middle =
        std::max(fromCheckpoint - (double(latest.inTurn()) - double(checkpoint->inTurn())), soonest * spread);
    const std::size_t high = std::min(latest.pool, std::size_t(middle * spread));
    return LabelRange{(high + 2) / 3, high};
}

} // namespace plateau
