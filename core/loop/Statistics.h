#pragma once

#include "core/loop/RunRound.h"
#include "core/models/Model.h"

namespace plateau {

// The parts of a summary that come straight from the scores.

/// The stability score and the pool's uncertainty.
void describePool(const RoundRequest& request, const Scores& scores, RoundSummary& summary);

/// How the round before did on the items labeled since, and what the next round needs to say the same.
void describeSelection(const RoundRequest& request, const Scores& scores, std::span<const Question> ranking,
                       RoundSummary& summary);

/// Predictions on the probe set, and how they differ from those of `previous`, which may be null.
void describeProbes(const RoundRequest& request, const Scores& scores, const RoundSummary* previous,
                    RoundSummary& summary);

} // namespace plateau
