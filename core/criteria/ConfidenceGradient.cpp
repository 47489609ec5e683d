#include "core/criteria/ConfidenceGradient.h"

#include <algorithm>

namespace plateau {
namespace {

double medianOf(std::span<const float> window)
{
    std::vector<float> values(window.begin(), window.end());
    std::ranges::sort(values);
    return (double(values[(values.size() - 1) / 2]) + double(values[values.size() / 2])) / 2;
}

} // namespace

Verdict ConfidenceGradient::evaluate(std::span<const RoundSummary> history) const
{
    constexpr std::size_t window = 100;
    constexpr double flat = 0.00005;
    if (history.empty() || history.back().selectedConfidence.empty())
        return {};
    std::vector<float> values;
    for (const RoundSummary& round : history)
        values.insert(values.end(), round.selectedConfidence.begin(), round.selectedConfidence.end());

    Verdict verdict{.threshold = flat};
    const std::size_t firstNew = std::max(values.size() - history.back().selectedConfidence.size(), window);
    const std::span<const float> all(values);
    for (std::size_t at = firstNew; at < values.size() && !verdict.stop; ++at) {
        const bool isPeak = values[at] > std::ranges::max(all.first(at));
        if (!isPeak && at + 1 < values.size())
            continue;
        const double rise =
            medianOf(all.subspan(at + 1 - window, window)) - medianOf(all.subspan(at - window, window));
        verdict = {isPeak && rise > 0 && rise < flat, rise, flat};
    }
    return verdict;
}

} // namespace plateau
