#pragma once

#include "core/analysis/CrossValidation.h"

namespace plateau {

/// For each row of the data, the entropy of the votes of seven models, each fitted to a bootstrap sample of
/// the examples. It is scaled to run from 0 (unanimous) to 1 (as split as votes can be).
[[nodiscard]] std::vector<float> voteEntropies(const FitRequest& request, const Fitter& fit);

} // namespace plateau
