#pragma once

#include "core/labels/LabelLog.h"

namespace plateau {

/// Whether the event can come next in the log.
[[nodiscard]] bool fitsLog(const Event& event, const LabelLog& log, Task task);

} // namespace plateau
