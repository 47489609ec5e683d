#pragma once

#include "core/project/Snapshot.h"

namespace plateau {

struct DueRound
{
    Revision revision = 0;
    std::size_t labels = 0; ///< To learn from.
};

/// The rounds that are due, in order, without those that a later one would replace, as after corrections.
[[nodiscard]] std::vector<DueRound> dueRounds(const Snapshot& snapshot);

/// Whether a round of a long backlog would only add a point close to the last to the curves. Checkpoints are
/// always run, so the advice is the same without it.
[[nodiscard]] bool addsLittle(std::span<const DueRound> backlog, std::size_t position,
                              std::span<const RoundSummary> history);

/// `log` as it was at `revision`. `past` carries the work from one call to the next, for rising revisions.
[[nodiscard]] const LabelLog& logAt(const LabelLog& log, Revision revision, std::optional<LabelLog>& past);

} // namespace plateau
