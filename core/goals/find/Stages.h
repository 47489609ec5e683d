#pragma once

#include "core/labels/LabelLog.h"
#include "core/loop/Settings.h"

// A systematic review has two stages. Screening gives each record a label, and the records with the class to
// find go on to a decision on their full text. That decision is no label, so neither the model nor the bound
// on the recall sees it.
namespace plateau {

/// How far a record has come, in the order of a flow diagram.
enum class Stage {
    Duplicate, ///< Only a count of the whole project tells these two apart; see flowOf().
    RuledOut,  ///< It was still unread at the stop.
    Discarded,
    Unread,
    Later,
    Conflict,
    Excluded,
    Sought, ///< Screening included it, and its full text is yet to be assessed.
    NotRetrieved,
    FullTextConflict,
    FullTextExcluded,
    Included
};

inline constexpr std::size_t stageCount = std::size_t(Stage::Included) + 1;

/// The name in exports and JSON, such as "not_retrieved".
[[nodiscard]] std::string_view stageName(Stage stage);

/// Whether the goal is to find a class. The second function throws Error if it is not.
[[nodiscard]] bool screensRecords(const Settings& settings);
void checkScreensRecords(const Settings& settings);

/// A screening that was begun elsewhere may hold only one kind of decision so far. This adds "Included" to a
/// lone "Excluded", and the like, so that the search does not look for the exclusions.
void addMissingDecision(std::vector<std::string>& classes);

/// What has become of a record and its duplicates.
struct Fate
{
    Stage stage = Stage::Unread;
    /// Why it was excluded, if that was said. Of two screeners' reasons it is the one higher on the list.
    std::string reason = {};

    bool operator==(const Fate&) const = default;
};

[[nodiscard]] Fate fateOf(const LabelLog& log, const Settings& settings, ItemId item);

/// One item for each record that screening included, ascending.
[[nodiscard]] std::vector<ItemId> soughtItems(const LabelLog& log, const Settings& settings);
/// Those of them that the review includes: all, until the first full text is decided on, and from then on the
/// ones whose full text was included.
[[nodiscard]] std::vector<ItemId> includedItems(const LabelLog& log, const Settings& settings);

/// The events of Labels::entryOf(), but for those that only take an earlier one away.
[[nodiscard]] std::vector<Event> entriesOf(const LabelLog& log, EventKind kind, ItemId item);
[[nodiscard]] bool isBlankEntry(const Event& event);

/// The reasons to exclude that are offered: the project's own, or else the usual ones.
[[nodiscard]] std::vector<std::string> reasonList(const LabelLog& log);

/// A FullText event as "included", "excluded (Wrong outcome)" or "not retrieved".
[[nodiscard]] std::string decisionText(const Event& decision);
/// What each screener decided on the item's full text, as in "ana: included; ben: not retrieved".
[[nodiscard]] std::string decisionsText(const LabelLog& log, ItemId item);

} // namespace plateau
