#pragma once

#include "core/loop/RunRound.h"

namespace plateau {

inline constexpr std::size_t crossFitFolds = 4;

/// A guess for each of `items` by a model that never saw its label, nor that of a duplicate: the probability
/// of each class, or the number. The items are dealt into folds, and each fold is guessed from the others'
/// labels.
/// @return no rows if a fold has too few labels for a model. @throws Error, Cancelled.
[[nodiscard]] DenseRows crossFittedGuesses(RoundRequest request, std::span<const ItemId> originals,
                                           std::span<const ItemId> items, const Progress& progress);

} // namespace plateau
