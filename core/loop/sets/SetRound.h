#pragma once

#include "core/loop/RunRound.h"

namespace plateau {

/// runRound() where an item may have several classes. The forecast is in points of micro-F1.
[[nodiscard]] Round runSetRound(const RoundRequest& request, const Progress& progress);

} // namespace plateau
