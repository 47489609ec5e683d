#pragma once

#include "core/base/Random.h"
#include "core/experiment/Simulation.h"
#include "core/loop/FeatureSpace.h"

namespace plateau {

/// A fully labeled data set. Only the annotator and the scoring see `truth`.
struct SimulationData
{
    LoopFeatures features;
    Task task = {};
    std::vector<std::string> classes; ///< By id; empty for numbers.
    std::vector<Label> truth;
    std::vector<ItemId> originals;
    std::vector<ItemId> described; ///< As itemsLike() gives them.
};

/// Sees the run after each round, and may end it there by returning false. It may be null.
using RunObserver = std::function<bool(const Run&)>;

// Each of these is one run. `random` draws its split and its seed.

/// An annotator trains a model on 70% of the items, and each round is scored on the others.
[[nodiscard]] Run trainOnSplit(const SimulationData& data, Settings settings, Random random,
                               const Progress& progress, const RunObserver& goesOn);

/// The protocol of Zhang et al. 2017.
[[nodiscard]] Run followPaper(const SimulationData& data, Settings settings, Random random,
                              const Progress& progress, const RunObserver& goesOn);

/// An annotator works on the whole set, until the stop has come and the goal's target is truly met.
[[nodiscard]] Run pursueTarget(const SimulationData& data, Settings settings, Random random,
                               const Progress& progress, const RunObserver& goesOn);

} // namespace plateau
