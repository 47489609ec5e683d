#pragma once

#include "core/criteria/RoundSummary.h"
#include "core/loop/Status.h"

#include <span>

namespace plateau {

/// Adds a round, first dropping those that an undo or a correction has outdated: the ones with as many
/// training labels or more.
void appendRound(std::vector<RoundSummary>& history, RoundSummary round);

/// The named rule's verdict after each round. It may say stop only in rounds since the last change of basis
/// that have a label for every class and a model that is not constant.
[[nodiscard]] RuleCurve traceRule(const std::string& name, std::span<const RoundSummary> history,
                                  const Settings& settings);

/// What the settings' rules advise. It knows only the rounds: assess() adds `missingClasses` and Finished.
[[nodiscard]] Advice advise(std::span<const RoundSummary> history, const Settings& settings);

} // namespace plateau
