#include "core/models/WarmStart.h"

#include <Eigen/Core>

#include <algorithm>
#include <array>

namespace plateau {

WarmStart WarmStart::packed() const
{
    const auto values = Eigen::ArrayXd::Map(weights.data(), std::ssize(weights));
    WarmStart small{.items = items, .duals = duals, .levels = std::vector<std::int8_t>(weights.size())};
    small.unit = weights.empty() ? 0 : std::max(values.abs().maxCoeff(), 1e-30) / (127 * 127);
    // Eigen takes roots in packs, but only of what is in memory as floats.
    constexpr Eigen::Index run = 256;
    for (Eigen::Index first = 0; first < values.size(); first += run) {
        const Eigen::Index count = std::min(run, values.size() - first);
        Eigen::Array<float, run, 1> scaled = Eigen::Array<float, run, 1>::Zero();
        scaled.head(count) = (values.segment(first, count) * (1 / small.unit)).cast<float>();
        const Eigen::Array<float, run, 1> roots = scaled.abs().sqrt() + 0.5F;
        std::array<std::int8_t, run> rounded{};
        for (Eigen::Index at = 0; at < run; ++at)
            rounded[at] = std::int8_t(int(std::copysign(roots[at], scaled[at])));
        std::copy_n(rounded.begin(), count, small.levels.begin() + first);
    }
    return small;
}

WarmStart WarmStart::unpacked() const
{
    WarmStart whole{std::vector<double>(levels.size()), items, duals};
    std::ranges::transform(levels, whole.weights.begin(),
                           [&](std::int8_t level) { return unit * level * std::abs(level); });
    return whole;
}

} // namespace plateau
