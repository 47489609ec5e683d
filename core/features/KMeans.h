#pragma once

#include "core/base/Progress.h"
#include "core/data/Dataset.h"

namespace plateau {

/// Whether a row and its negative are far apart, or are the same thing.
enum class Polarity { Matters, Ignored };

/// Spherical k-means. It moves `centres`, one a row, toward the `rows` that point most nearly their way, and
/// returns them with length 1. A centre that no row is nearest to stays where it is.
/// @throws Cancelled.
[[nodiscard]] DenseRows sphericalKMeans(const DenseRows& rows, DenseRows centres, int iterations,
                                        Polarity polarity, const Progress& progress);

} // namespace plateau
