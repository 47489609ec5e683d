#pragma once

#include "core/loop/LikelyMistakes.h"
#include "core/project/Learner.h"

namespace plateau {

/// Those of a project. It may run on any thread.
[[nodiscard]] std::vector<Mistake> likelyMistakes(const Snapshot& snapshot, Learner& learner,
                                                  const Progress& progress = {});

} // namespace plateau
