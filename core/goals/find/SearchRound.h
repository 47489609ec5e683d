#pragma once

#include "core/labels/Labels.h"
#include "core/loop/RunRound.h"

namespace plateau {

/// One label for each set of duplicates, check labels too, in the order in which they were first given.
[[nodiscard]] std::vector<Mark> readMarks(const Labels& labels);

/// Learns the class to find against all others, and ranks every unread item by how likely it has that class.
[[nodiscard]] Round runSearchRound(const RoundRequest& request, const Labels& labels,
                                   const Progress& progress);

} // namespace plateau
