#pragma once

#include "core/loop/RunRound.h"

namespace plateau {

/// Stands in for the annotator.
struct SimulatedAnnotator
{
    /// The answer for an item of the request's data. It is called only for items that were asked.
    std::function<double(ItemId)> answer;
    /// How many items to ask at once, given the number of labels.
    std::function<std::size_t(std::size_t)> batch;
    /// Sees the history after each round. Returning false ends the replay.
    std::function<bool(std::span<const RoundSummary>)> observe;
    /// Where an item may have several classes: whether it has the one at that position.
    std::function<bool(ItemId, std::size_t)> has = {};
};

/// Runs rounds from `request`, answering each batch, until the pool is empty.
void replay(RoundRequest request, const SimulatedAnnotator& annotator, const Progress& progress);

} // namespace plateau
