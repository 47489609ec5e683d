#pragma once

#include "core/labels/LabelLog.h"

#include <map>

namespace plateau {

/// The positions of the events that are not undone, ascending. Undo and redo themselves are left out.
[[nodiscard]] std::vector<std::size_t> standingEvents(const LabelLog& log);

/// What one person said of an item.
struct Decision
{
    std::size_t person = 0;     ///< A position in Decisions::people.
    Label label;                ///< In today's classes.
    std::size_t event = 0;      ///< The position in the log of their first answer.
    bool isIndependent = false; ///< A merge set it beside another person's answer.
};

/// Each person's own decisions, apart from the labels that they led to.
struct Decisions
{
    std::vector<std::string> people;                ///< Those with a decision, in order of appearance.
    std::map<ItemId, std::vector<Decision>> byItem; ///< By original, and then by person.
};

/// A person's decision is their latest answer until a merge sets it beside another's. From then on it stays,
/// and whatever settles a conflict is nobody's own. Labels that came with the data are nobody's either.
/// If two copies record the same name, the one that was merged in is told apart as "NAME (2)".
[[nodiscard]] Decisions decisionsOf(const LabelLog& log);

} // namespace plateau
