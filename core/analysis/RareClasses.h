#pragma once

#include "core/models/Examples.h"
#include "core/models/Model.h"

namespace plateau {

/// Whether the rarest class, counted over the labels and the predictions for the pool, is under 15% of the
/// items. With five classes or more, it must also be under 60% of an even share.
[[nodiscard]] bool hasRareClass(const Examples& examples, std::span<const ItemId> pool, const Scores& scores);

/// The offsets for Model::leaning() that give the best macro-F1 (ours).
///
/// It is judged on `labeledOutputs`, which are cross-validated, together with `poolOutputs`, a sample of the
/// pool in which each row stands for `poolWeight` items and counts as the class that the model gives it. So a
/// class is favoured only as far as the labels support it.
[[nodiscard]] std::vector<float> offsetsForMacroF1(const Examples& examples, const DenseRows& labeledOutputs,
                                                   const DenseRows& poolOutputs, double poolWeight);

} // namespace plateau
