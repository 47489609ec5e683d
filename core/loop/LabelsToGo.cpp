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
    const double fromCheckpoint = 1.4 * std::pow(distance, 0.95) *
                                  std::pow(double(checkpoint->inTurn()), 0.31) * std::pow(errors, 0.56);
    // That many times more or fewer takes in four runs of five. The forecast wavers most in tables.
    const double spread = checkpoint->smoothed ? 1.9 : 2.3;
    const double soonest = std::max(1.0, double(nextCheckpoint(*checkpoint)) - double(latest.labels));
    const double middle =
        std::max(fromCheckpoint - (double(latest.inTurn()) - double(checkpoint->inTurn())), soonest * spread);
    const std::size_t high = std::min(latest.pool, std::size_t(middle * spread));
    // Where the classes are cleanly apart, the model is too modest, and few answers settle all its doubts.
    const double low = std::min(double(high) / (spread * spread), errors / 5);
    return LabelRange{std::size_t(std::ceil(low)), high};
}

} // namespace plateau
