#pragma once

#include "core/criteria/RoundSummary.h"
#include "core/labels/Labels.h"

#include <span>

namespace plateau {

/// The evidence of a search: what was read in the order of a ranking for the class that is now to be found.
///
/// It is one sequence, however many people read. A merge appends what the other copy read, in its order, of
/// the items that were still unread here. That is one more ranking of those items, so one test covers the
/// whole. To take the better of each screener's own bounds would be two looks, and could be wrong twice as
/// often.
struct Reading
{
    /// For each item in turn. One that was put off or cleared had its turn, and is undecided.
    /// One that is in conflict goes by its first answer.
    enum class Outcome { Miss, Find, Undecided };
    std::vector<Outcome> outcomes;
    std::vector<std::size_t> aside;     ///< As for atMostLeft().
    std::vector<std::size_t> corrected; ///< The positions of the outcomes that replaced another label.

    /// The items that the test says nothing of, because they had their turn or left the unread and came back.
    std::vector<Mark> undecided;

    /// The positions of the outcomes with which another copy's reading begins.
    std::vector<std::size_t> handovers = {};
    /// Each item that left the unread, in order, and whether it has an outcome.
    std::vector<std::pair<ItemId, bool>> steps = {};

    Labels::FreshStart start;
};

/// An answer is evidence if its item was the question. So is a whole batch from the top of a ranking, in
/// whatever order it was answered. Scattered search hits are not, nor are merged labels that no Reading event
/// lists.
[[nodiscard]] Reading readingOf(const Labels& labels, ClassId wanted, std::span<const RoundSummary> history);

/// Whether the item has the class, or had it before it came into conflict.
[[nodiscard]] bool standsAsFind(const Labels& labels, const Mark& mark, ClassId wanted);

/// The Reading events that hand another copy's reading over to a project with the labels `ours`. The text of
/// each lists items, with a tilde before those that were out of turn: "17 4 ~9 23".
[[nodiscard]] std::vector<Event> handOver(const Reading& theirs, const Labels& ours, ClassId wanted);

} // namespace plateau
