#pragma once

#include "core/base/Description.h"
#include "core/base/Progress.h"
#include "core/data/Dataset.h"

#include <optional>

namespace plateau {

/// A kernel model compares an item with points, which are rows of the data. This rewrites the description of
/// a model so that it has none, and gives nearly the same outputs on `items`, a sample of the data:
///
/// - Made-up points replace the rows, and their coefficients are fitted to the outputs by least squares.
/// - Wide data, such as texts, would need too many points. There a Gaussian process becomes the nearest
///   linear model, and a blend does without its kernel model.
///
/// @return nothing if that cannot be done: for any other kernel on wide data, or for trees on top of a
/// kernel.
/// @throws Cancelled.
[[nodiscard]] std::optional<Description> withoutRows(Description model, const Dataset& items,
                                                     const Progress& progress = {});

} // namespace plateau
