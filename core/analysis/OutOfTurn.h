#pragma once

#include "core/data/Dataset.h"
#include "core/models/Examples.h"

// Labels that the annotator chose to give, as in Review or through a search. They are right, but they are no
// fair share of the classes, and say nothing of how fast the model is still learning.

namespace plateau {

/// Whether `items` lie about the middle of the data as a random sample would. Those of a script that labels
/// the first rows of a shuffled file do; search hits and a model's surest items do not.
[[nodiscard]] bool looksRandom(const Dataset& data, std::span<const ItemId> items, std::uint64_t seed);

/// For Examples::weights. Labels out of turn count only as far as their class keeps its share among the
/// labels in turn, or an even share if that is more. Labels in turn always count fully.
[[nodiscard]] std::vector<double> balancingWeights(const Examples& examples,
                                                   const std::vector<bool>& isOutOfTurn);

} // namespace plateau
