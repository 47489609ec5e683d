#include "core/models/WarmStart.h"

#include <Eigen/Core>
#include <algorithm>

namespace plateau {

WarmStart WarmStart::packed() const
{
    const auto values = Eigen::ArrayXd::Map(weights.data(), std::ssize(weights));
    WarmStart small{.items = items, .duals = duals, .levels = std::vector<std::int8_t>(weights.size())};
    small.unit = weights.empty() ? 0 : std::max(values.abs().maxCoeff(), 1e-30) / (127 * 127);
    std::ranges::transform(weights, small.levels.begin(), [&](double weight) {
        return std::int8_t(
            std::copysign(std::sqrt(float(std::abs(weight) / small.unit)) + 0.5F, float(weight)));
    });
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
