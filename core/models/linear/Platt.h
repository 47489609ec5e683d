#pragma once

#include <cmath>
#include <span>

namespace plateau {

/// Platt scaling: a sigmoid that turns a score into a probability.
struct Platt
{
    double slope = 1;
    double offset = 0;

    /// Maximum likelihood, with the targets (N₊ + 1) / (N₊ + 2) and 1 / (N₋ + 2). `signs` are ±1.
    /// The slope is kept positive: cross-validation on a few hard examples can suggest otherwise, and
    /// the probabilities would then contradict the predictions.
    [[nodiscard]] static Platt fit(std::span<const double> scores, std::span<const double> signs);

    [[nodiscard]] double operator()(double score) const
    {
        return 1 / (1 + std::exp(-(slope * score + offset)));
    }
};

} // namespace plateau
