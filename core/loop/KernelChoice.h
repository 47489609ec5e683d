#pragma once

#include "core/analysis/CrossValidation.h"
#include "core/features/NystromMap.h"
#include "core/loop/Settings.h"

#include <memory>

namespace plateau {

/// The settings' kernel, suited to `data`; nothing for a linear model.
[[nodiscard]] std::optional<Kernel> kernelFor(const Settings& settings, const Dataset& data);

/// The map that a caller of runRound() puts its data through first; null unless the settings ask for
/// Nyström features.
[[nodiscard]] std::shared_ptr<const NystromMap> nystromFor(const Settings& settings, const Dataset& data);

/// Kernel features reach their best with a weaker penalty than their length would give them.
inline constexpr double kernelCFactor = 5;

/// For each example, the log-odds of a logistic regression that was fitted without it, with `cFactor` times
/// the default C. It gives a second opinion, whichever model the settings choose.
[[nodiscard]] DenseRows heldOutLogOdds(const Dataset& rows, const Examples& examples, double cFactor,
                                       std::size_t folds, const Progress& progress,
                                       std::span<const int> guessPositions);

/// Whether an RBF model gets clearly more of the labels right in cross-validation than the linear model did,
/// whose outputs are `linear`, and than guessing the commonest class.
[[nodiscard]] bool kernelWouldDoBetter(const FitRequest& request, const DenseRows& linear);

} // namespace plateau
