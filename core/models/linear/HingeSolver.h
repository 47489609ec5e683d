#pragma once

#include "core/base/Progress.h"
#include "core/base/Random.h"
#include "core/models/linear/DesignMatrix.h"

namespace plateau {

/// Minimises ½‖w‖² + Σ costᵢ · max(0, 1 − signᵢ · w·xᵢ) by coordinate descent on the dual
/// (Hsieh et al. 2008). The bias is part of w, as with LIBLINEAR's -B 1. A row with no cost is left out.
///
/// @param duals in [0, costᵢ]: where to start, and on return the solution.
/// @param tolerance the largest violation of the optimality conditions that is left, in units of the margin.
[[nodiscard]] Vector solveHinge(const Design& design, const Vector& signs, const Vector& costs, Vector& duals,
                                double tolerance, Random& random, const Progress& progress);

} // namespace plateau
