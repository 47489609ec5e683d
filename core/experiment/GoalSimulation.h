#pragma once

#include "core/data/Dataset.h"
#include "core/data/GivenLabels.h"
#include "core/experiment/Simulation.h"

namespace plateau {

/// Replays a goal that has a target, through the log, the queue and the advice of a project. Every question
/// counts. A search starts from one random item of its class and one other.
/// @throws Error if there is no such class; Cancelled.
[[nodiscard]] Run simulateGoal(const Dataset& data, const GivenLabels& truth, std::vector<ItemId> originals,
                               Settings settings, const Progress& progress,
                               const std::function<bool(const Run&)>& goesOn);

} // namespace plateau
