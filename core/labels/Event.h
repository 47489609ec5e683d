#pragma once

#include "core/labels/Label.h"

#include <cstdint>
#include <string>
#include <string_view>

namespace plateau {

enum class EventKind {
    Label,       ///< `item` has a label; see withAnswer() and Labels::answerOf().
    Skip,        ///< `item` is put off until the end.
    Exclude,     ///< `item` leaves the pool.
    Clear,       ///< `item` is unlabeled again.
    AddClass,    ///< Class `target` exists, and is called `text`.
    RenameClass, ///< Class `target` is called `text`.
    Retract,     ///< Undo: the latest action that still stands no longer does.
    Restore,     ///< Redo: the latest retracted action stands again.
    Restart, ///< The model or the data changed: earlier rounds say nothing about stopping. See newFeatures().
    Confirm, ///< The label of `item` was looked at again, and is right.
    Note,    ///< The note on `item` is `text`; none if that is empty.
    Flag,    ///< `item` is flagged if `target` is 1, and no longer if it is 0.
    Guidelines,  ///< The guidelines are `text`.
    MergeClass,  ///< Class `target` becomes part of the class whose id is `text`; see mergedInto().
    RemoveClass, ///< Class `target`, which no item has, is gone.
    ClassColour, ///< Class `target` has the colour `text`.
    ClassKey,    ///< Class `target` has the key `text`.
    AddItems,    ///< The items of addition number `target` are in the project. `text` is their fingerprint.
    Merge,       ///< Begins what was taken from another copy. `text` lists the events that it had seen.
    Vote,        ///< Follows a Label of `item`: another annotator, independently, gave it `target`.
    SameClass,   ///< Class `target` is the one that another copy added with the event `origin`.
    ClassWords,  ///< Class `target` has the keywords `text`.
    ClassDefinition, ///< Class `target` has the definition `text`.
    ClassExamples,   ///< Class `target` has the examples `text`.
    ExclusionReason, ///< `text` is why `item` was excluded when it was screened.
    ReasonList,      ///< The reasons to exclude that are offered are the lines of `text`.
    FullText,        ///< The decision on the full text of `item` is `target`, for the reason `text`.
    Link,            ///< The full text of `item` is at the web address `text`.
    Pdf,             ///< The full text of `item` is the file `text`, on this computer.
    Join,   ///< `item` and its duplicates are duplicates of item `target`, which becomes the original.
    Split,  ///< `item` is no duplicate of item `target`. If it was, it now stands alone.
    Reading ///< Items that another copy read in search of class `target`; see goals/find/Reading.h.
};

/// The target of a FullText event.
enum class FullText { Open, Included, Excluded, NotRetrieved };

/// Why an item was put before the annotator.
enum class Reason {
    Given,       ///< The label came with the data.
    Chosen,      ///< The annotator picked the item.
    Explore,     ///< It stands for a part of the data that has no labels yet.
    Informative, ///< The sampler ranked it first.
    Check,       ///< It is from the random reserve: it measures the model that chooses the questions.
    Later,       ///< It was put off, and nothing else is left.
    Likely,      ///< It ranked first for the class to find.
    Audit,       ///< It tests, or replaces, a frozen prediction.
    Drawn        ///< It was next in the random order from which proportions are measured.
};

/// Stands for the annotator where the answers come from a labeled file.
inline constexpr std::string_view replayAnnotator = "(replay)";

/// One entry of the label log.
struct Event
{
    EventKind kind = EventKind::Label;
    ItemId item = -1;
    Target target = 0;
    std::string text;
    Reason reason = Reason::Chosen;
    std::string annotator;
    std::int64_t time = 0;  ///< Milliseconds since 1970, UTC.
    bool continues = false; ///< It belongs to the same action as the event before, and is undone with it.

    std::uint64_t origin = 0; ///< If it was taken from another copy, the identity that it has there.

    /// Whether it replaces the mark of its item.
    [[nodiscard]] bool marksItem() const
    {
        return kind == EventKind::Label || kind == EventKind::Skip || kind == EventKind::Exclude ||
               kind == EventKind::Clear;
    }

    /// Whether it changes which items are duplicates.
    [[nodiscard]] bool regroups() const { return kind == EventKind::Join || kind == EventKind::Split; }

    bool operator==(const Event&) const = default;
};

/// `event`, a Label or a Vote, with `label` as its answer, which says nothing of the classes `unknown`.
/// A class or a number is stored as the target. Any other set is listed in the text, as are the unknown
/// classes: "3 7 ?5".
[[nodiscard]] Event withAnswer(Event event, const Label& label, const ClassSet& unknown = {});

/// The classes that such an event gives, and those that it says nothing of.
[[nodiscard]] Label classesIn(const Event& answer);
[[nodiscard]] ClassSet unknownIn(const Event& answer);

/// The Restart after which a project learns from the vectors of `encoder`; from none if that is empty.
[[nodiscard]] Event newFeatures(std::string encoder);
[[nodiscard]] bool bringsNewFeatures(const Event& event);
/// The Restart after which another class is to be found, so that the order of reading starts afresh.
[[nodiscard]] Event newSearch();

/// The class that a MergeClass event leads to; -1 if its text is no id.
[[nodiscard]] ClassId mergedInto(const Event& event);

/// The names in project files and JSON. The inverse functions throw Error for an unknown name.
[[nodiscard]] std::string_view eventKindName(EventKind kind);
[[nodiscard]] EventKind eventKindNamed(std::string_view name);
[[nodiscard]] std::string_view reasonName(Reason reason);
[[nodiscard]] Reason reasonNamed(std::string_view name);

} // namespace plateau
