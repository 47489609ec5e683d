#pragma once

#include "core/project/Learner.h"

namespace plateau {

/// A label that models which never saw it disagree with.
struct Mistake
{
    ItemId item = -1;
    Target label = 0;
    Target suggested = 0; ///< Never the label itself.
    /// From 0.5 to 1: the suggestion's share of the probability of the two classes. For numbers, the share of
    /// right labels that would lie nearer to the suggestion.
    double doubt = 0;
};

/// The labels that cross-validation disagrees with, worst first. Check labels are judged too; those that
/// Project::confirm() has passed are left out. It may run on any thread.
/// @throws Error if there are too few labels to tell; Cancelled.
[[nodiscard]] std::vector<Mistake> likelyMistakes(const Snapshot& snapshot, Learner& learner,
                                                  const Progress& progress = {});

} // namespace plateau
