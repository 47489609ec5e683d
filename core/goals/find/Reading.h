#pragma once

#include "core/criteria/RoundSummary.h"
#include "core/labels/Labels.h"

#include <span>

namespace plateau {

/// The evidence of a search: what was read in the order of a ranking for the class that is now to be found.
struct Reading
{
    /// For each item in turn. One that was put off, cleared or disputed had its turn, and is undecided.
    enum class Outcome { Miss, Find, Undecided };
    std::vector<Outcome> outcomes;
    std::vector<std::size_t> aside;     ///< As for atMostLeft().
    std::vector<std::size_t> corrected; ///< The positions of the outcomes that replaced another label.

    /// The items that the test says nothing of, because they had their turn or left the unread and came back.
    std::vector<Mark> undecided;

    Labels::FreshStart start;
};

/// An answer is evidence if its item was the question. So is a whole batch from the top of a ranking, in
/// whatever order it was answered. Scattered search hits and labels from another copy are not.
[[nodiscard]] Reading readingOf(const Labels& labels, ClassId wanted, std::span<const RoundSummary> history);

} // namespace plateau
