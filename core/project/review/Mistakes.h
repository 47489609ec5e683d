#pragma once

#include "core/loop/LikelyMistakes.h"
#include "core/project/Learner.h"

namespace plateau {

/// Those of a project. It may run on any thread.
[[nodiscard]] inline std::vector<Mistake> likelyMistakes(const Snapshot& snapshot, Learner& learner,
                                                         const Progress& progress = {})
{
    return likelyMistakes(snapshot.log.labels(), snapshot.settings,
                          learner.features(snapshot, progress)->items, progress);
}

} // namespace plateau
