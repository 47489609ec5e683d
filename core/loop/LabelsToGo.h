#pragma once

#include "core/loop/Status.h"

namespace plateau {

/// How many more labels a rule that has not fired will ask for; nothing if that cannot be told. The last
/// round of `history` has a model. docs/measurements/stops.md says how often the range holds.
[[nodiscard]] std::optional<LabelRange> labelsToGo(const RuleCurve& rule,
                                                   std::span<const RoundSummary> history);

} // namespace plateau
