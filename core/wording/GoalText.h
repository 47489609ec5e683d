#pragma once

#include "core/wording/Readout.h"

namespace plateau {

/// Replaces the advice and the first two charts with those of the goal, if it is not to train a model.
void describeGoal(Readout& readout, const Status& status);

} // namespace plateau
