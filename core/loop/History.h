#pragma once

#include "core/criteria/RoundSummary.h"
#include "core/loop/Status.h"

#include <span>

namespace plateau {

/// Adds a round, first dropping those that an undo or a correction has outdated: the ones with as many
/// training labels or more.
void appendRound(std::vector<RoundSummary>& history, RoundSummary round);

/// No rule may stop without a label for every class, or on a model that puts every item in one class.
[[nodiscard]] bool canStopAt(const RoundSummary& round);

/// How many rounds, from the first on, learned from labels of which a tenth have since been changed. They say
/// nothing of the labels as they are now. The last round is never among them.
[[nodiscard]] std::size_t overtakenRounds(const Labels& labels, std::span<const RoundSummary> history);

/// The named rule's verdict after each round. Only a stop since the last change of basis counts, and none in
/// the first `overtaken` rounds.
[[nodiscard]] RuleCurve traceRule(const std::string& name, std::span<const RoundSummary> history,
                                  const Settings& settings, std::size_t overtaken = 0);

/// What the settings' rules advise. It knows only the rounds: assess() adds `missingClasses` and Finished.
[[nodiscard]] Advice advise(std::span<const RoundSummary> history, const Settings& settings);

} // namespace plateau
