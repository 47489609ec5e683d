#pragma once

#include "core/models/FitRequest.h"
#include "core/models/Model.h"

namespace plateau {

/// For each example, the outputs of a model that was fitted without it. Classes are spread evenly over the
/// folds.
[[nodiscard]] DenseRows crossValidatedOutputs(const FitRequest& request, const Fitter& fit,
                                              std::size_t folds);

/// The same where `whole` has been fitted to all the examples. It may know the result; else the folds start
/// from it.
[[nodiscard]] DenseRows heldOutOutputsOf(const Model& whole, FitRequest request, const Fitter& fit,
                                         std::size_t folds);

/// How far those outputs are from chance: the correlation between them and the labels, in standard errors.
/// If the labels have nothing to do with the items, it is about 0 ± 1.5.
[[nodiscard]] double skillOf(const DenseRows& outputs, const Examples& examples);

} // namespace plateau
