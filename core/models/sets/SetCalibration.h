#pragma once

#include "core/data/Dataset.h"
#include "core/labels/Label.h"
#include "core/models/Examples.h"

#include <cmath>
#include <optional>

namespace plateau {

/// Turns the outputs f of one model a class into probabilities and decisions. The log-odds of class k are
/// `slope` × f[k] + `rival` × the highest other f + `offsets`[k], so each class has a threshold of its own on
/// f.
struct SetCalibration
{
    /// The output of a class that has no model, with its sign.
    static constexpr float certain = 12;

    float slope = 1;
    float rival = 0;       ///< Below 0 where classes tend to rule each other out.
    float threshold = 0.5; ///< On the probability. Half the best F1 is the one that gives it.
    std::vector<float> offsets;

    /// The likeliest values, given the held-out outputs of `examples`. The threshold gives the best micro-F1
    /// to expect of those and of `pool`, the outputs of a sample in which a row stands for `poolWeight`
    /// examples.
    [[nodiscard]] static SetCalibration fit(const DenseRows& heldOut, const Examples& examples,
                                            const DenseRows& pool, double poolWeight);

    [[nodiscard]] DenseRows logOdds(const DenseRows& raw) const;
    /// The threshold, as log-odds.
    [[nodiscard]] float cut() const { return std::log(threshold / (1 - threshold)); }

    /// As one list, which a round keeps.
    [[nodiscard]] std::vector<float> packed() const;
    [[nodiscard]] static std::optional<SetCalibration> unpacked(std::span<const float> list,
                                                                std::size_t classCount);
};

[[nodiscard]] DenseRows sigmoidOf(const DenseRows& logOdds);

/// The classes, of `ids` by position, whose value in that row is over `threshold`.
[[nodiscard]] ClassSet classesOver(const DenseRows& values, Eigen::Index row, float threshold,
                                   std::span<const ClassId> ids);

} // namespace plateau
