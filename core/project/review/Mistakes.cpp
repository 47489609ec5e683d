#include "core/project/review/Mistakes.h"

#include "core/loop/FeatureSpace.h"

namespace plateau {

std::vector<Mistake> likelyMistakes(const Snapshot& snapshot, Learner& learner, const Progress& progress)
{
    return likelyMistakes(snapshot.log.labels(), snapshot.settings,
                          learner.features(snapshot, progress)->items, progress);
}

} // namespace plateau
