#pragma once

#include "core/loop/LoopState.h"

namespace plateau {

/// Once another copy has been merged, fills in Status::agreement, and each screener's part in a search.
/// Where more than two people labeled an item, kappa is over every pair of them.
void compareAnnotators(const LoopState& state, Status& status);

} // namespace plateau
