#pragma once

#include "core/loop/RunRound.h"
#include "core/models/Model.h"

namespace plateau {

struct Thresholds
{
    double eta = 0;
    double quireShare = 0;
};

/// What is in force until there is enough to tune from: 0.3 × the RMS row norm, and a half.
[[nodiscard]] Thresholds defaultThresholds(const Dataset& data);

/// Chooses η, and QUIRE's threshold, as Zhang et al. 2017 do in section 6.1.1: pool items that the model is
/// sure of join the labels with their predicted classes, and the paper's protocol is simulated on that set.
///
/// Ours: "sure" is a probability of 0.9, and the best candidate has the lowest mean of ΔAcc + 0.02 × the
/// share of labels used. The paper's protocol takes the paper's candidates and 20 simulations; otherwise they
/// are multiples of the RMS row norm, and five simulations on at most 600 items.
///
/// @param needs NeedsEta, NeedsQuireShare or both; the other keeps its default.
/// @return nothing if that set is too small, or has only one class.
[[nodiscard]] std::optional<Thresholds> tuneThresholds(const RoundRequest& request, const Scores& scores,
                                                       double c, unsigned needs, const Progress& progress);

} // namespace plateau
