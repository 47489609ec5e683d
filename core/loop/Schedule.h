#pragma once

#include "core/loop/LoopState.h"
#include "core/models/Examples.h"

namespace plateau {

// When rounds are due, and what they see. All of it follows from the log and the settings, so the curves do
// not depend on how fast the annotator or the machine is.

/// How many new training labels call for a round, after one with `labels`: Settings::batch, or a share of
/// the labels if that is more. One more label matters less and less, while a round takes longer and longer.
[[nodiscard]] std::size_t labelsBetweenRounds(const Settings& settings, std::size_t labels);

/// How many open items the ranking of a round with `labels` holds.
[[nodiscard]] std::size_t rankingLength(const Settings& settings, std::size_t labels = 0);

/// A point of the log at which a round is due.
struct DueRound
{
    Revision revision = 0;
    std::size_t labels = 0;  ///< To learn from.
    std::size_t labeled = 0; ///< The same, with the check labels.
    /// It has no more labels than the round before, as after an undo, and so takes that one's place.
    bool replaces = false;
};

/// The first revision that calls for a round after `last`; nothing if the log has none yet. A round is due
/// after labelsBetweenRounds(), when a budget is spent, after skips and exclusions that use up half a
/// ranking, and at once after an Effect::Upset or Effect::NewBasis, but never within an action.
[[nodiscard]] std::optional<Revision> nextRound(const LabelLog& log, const DueRound& last,
                                                const Settings& settings);

/// The same after the state's last round. The very first round sees what was imported.
[[nodiscard]] std::optional<Revision> nextRound(const LoopState& state);

/// The rounds that are due, in order, without those whose place a later one takes.
[[nodiscard]] std::vector<DueRound> dueRounds(const LoopState& state);

/// `log` as it was at `revision`. `past` carries the work from one call to the next, for rising revisions.
[[nodiscard]] const LabelLog& logAt(const LabelLog& log, Revision revision, std::optional<LabelLog>& past);

/// What a round learns from: items' own labels, in the order in which they were given. The model that
/// chooses the questions is measured on the check labels, so only the one that predicts learns from them.
[[nodiscard]] Examples trainingExamples(const Labels& labels, Task task = {}, bool withChecks = false);

/// For each of those, whether the annotator chose its item; empty if none was. A correction is no such
/// choice, and neither is an item that headed the ranking of the round that was due before its label.
[[nodiscard]] std::vector<bool> givenOutOfTurn(const LabelLog& log, const Examples& examples,
                                               std::span<const RoundSummary> history = {});

/// What a round scores: the items that are Labels::inPool(), ascending.
[[nodiscard]] std::vector<ItemId> poolItems(const Labels& labels);

} // namespace plateau
