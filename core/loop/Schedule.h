#pragma once

#include "core/labels/LabelLog.h"
#include "core/loop/Settings.h"
#include "core/models/Examples.h"

#include <optional>

namespace plateau {

/// How many open items a project's ranking holds.
[[nodiscard]] std::size_t rankingLength(const Settings& settings);

/// The first revision after the round at `last` that calls for another; nothing if the log has none yet.
///
/// A round is due after `batch` new training labels, after skips and exclusions that use up half a ranking,
/// and at once after an Effect::Upset or Effect::NewBasis, but never within an action. The answer depends on
/// the log alone, so curves do not depend on how fast the annotator or the machine is.
[[nodiscard]] std::optional<Revision> nextRound(const LabelLog& log, Revision last, const Settings& settings);

/// What a round learns from: items' own labels, except check labels, in the order in which they were given.
[[nodiscard]] Examples trainingExamples(const Labels& labels, Task task = Task::Classify);
/// Adds one label, as that of `row`.
void addExample(Examples& examples, ItemId row, const Mark& mark, const Labels& labels, Task task);

/// For each of those, whether the annotator chose its item; empty if none was. A correction is not such a
/// choice.
[[nodiscard]] std::vector<bool> givenOutOfTurn(const LabelLog& log, const Examples& examples);

/// What a round scores: the items that are Labels::inPool(), ascending.
[[nodiscard]] std::vector<ItemId> poolItems(const Labels& labels);

} // namespace plateau
