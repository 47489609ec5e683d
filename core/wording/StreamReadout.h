#pragma once

#include "core/wording/Readout.h"

namespace plateau {

class StreamProject;
struct StreamRecord;

/// Its curves run over the items seen. It has advice only once the model is stable or the stream has ended.
[[nodiscard]] Readout streamReadout(const StreamProject& project);
/// An empty chart over the items seen, with the drift marked.
[[nodiscard]] ChartData streamChart(const StreamRecord& record, const QString& title,
                                    const QString& emptyText);

} // namespace plateau
