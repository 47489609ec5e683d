#include "core/models/linear/Platt.h"

#include <algorithm>

namespace plateau {

Platt Platt::fit(std::span<const double> scores, std::span<const double> signs)
{
    const auto positives = double(std::ranges::count(signs, 1.0));
    const double negatives = double(signs.size()) - positives;
    const auto target = [&](std::size_t i) {
        return signs[i] > 0 ? (positives + 1) / (positives + 2) : 1 / (negatives + 2);
    };
    const auto loss = [&](const Platt& platt) {
        double sum = 0;
        for (std::size_t i = 0; i < scores.size(); ++i) {
            const double z = platt.slope * scores[i] + platt.offset;
            sum += std::max(z, 0.0) + std::log1p(std::exp(-std::abs(z))) - target(i) * z;
        }
        return sum;
    };

    Platt platt{0, std::log((positives + 1) / (negatives + 1))};
    double value = loss(platt);
    for (int iteration = 0; iteration < 100; ++iteration) {
        double bySlope = 0, byOffset = 0, slopeSlope = 1e-9, slopeOffset = 0, offsetOffset = 1e-9;
        for (std::size_t i = 0; i < scores.size(); ++i) {
            const double p = platt(scores[i]);
            bySlope += (p - target(i)) * scores[i];
            byOffset += p - target(i);
            slopeSlope += p * (1 - p) * scores[i] * scores[i];
            slopeOffset += p * (1 - p) * scores[i];
            offsetOffset += p * (1 - p);
        }
        const double determinant = slopeSlope * offsetOffset - slopeOffset * slopeOffset;
        const Platt step{(slopeOffset * byOffset - offsetOffset * bySlope) / determinant,
                         (slopeOffset * bySlope - slopeSlope * byOffset) / determinant};
        const double before = value;
        for (int halvings = 0; halvings < 30 && value == before; ++halvings) {
            const double length = std::ldexp(1, -halvings);
            const Platt next{platt.slope + length * step.slope, platt.offset + length * step.offset};
            if (const double nextValue = loss(next); nextValue < value) {
                platt = next;
                value = nextValue;
            }
        }
        if (before - value < 1e-6)
            break;
    }
    constexpr double gentlestSlope = 0.1;
    return platt.slope >= gentlestSlope ? platt : Platt{gentlestSlope, 0};
}

} // namespace plateau
