#pragma once

#include "core/wording/ChartData.h"

namespace plateau {

struct StreamRecord;

/// The charts that only a stream has: its margins, and the share of items that were asked.
[[nodiscard]] ChartData marginsChart(const StreamRecord& record);
[[nodiscard]] ChartData askedChart(const StreamRecord& record);

} // namespace plateau
