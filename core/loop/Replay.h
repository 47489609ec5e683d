#pragma once

#include "core/loop/RunRound.h"

namespace plateau {

/// Zhang et al.'s protocol, which has no log and no check items: runs rounds from `request`, and answers
/// the whole ranking of each, until the pool is empty.
/// @param answer is called only for items that were asked, and gives a class position or a number.
/// @param observe sees the history after each round. Returning false ends the replay.
void replay(RoundRequest request, const std::function<double(ItemId)>& answer,
            const std::function<bool(std::span<const RoundSummary>)>& observe, const Progress& progress);

} // namespace plateau
