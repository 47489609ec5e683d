#pragma once

#include "core/loop/RunRound.h"

namespace plateau {

/// runRound() for labels that are numbers. There is a model from the third label on. A pool of over 3,000
/// items is ranked through a fresh random sample of that size each round.
[[nodiscard]] Round runRegressionRound(const RoundRequest& request, const Progress& progress);

} // namespace plateau
