#pragma once

#include "core/labels/Event.h"
#include "core/labels/Evidence.h"
#include "core/labels/Items.h"

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace plateau {

/// The most classes that a project may have.
inline constexpr std::size_t classLimit = 1000;

struct LabelClass
{
    ClassId id = 0;
    std::string name;
    std::string key;             ///< A digit, a small letter or empty. A new class gets the first free digit.
    std::string colour = {};     ///< "#rrggbb"; if it is empty, the id picks the colour.
    std::string keywords = {};   ///< Words and phrases to mark in texts, with commas between them.
    std::string definition = {}; ///< What belongs in the class, and what does not.
    std::string examples = {};   ///< One a line: a text, or a picture's cell.

    bool operator==(const LabelClass&) const = default;
};

/// The member of a class that an event of this kind sets to its text; null if there is none.
[[nodiscard]] std::string LabelClass::* classProperty(EventKind kind);

/// Where an item stands.
struct Mark
{
    /// Conflict: annotators disagree. Until someone settles it, the item has no label and is not asked.
    enum class State { Open, Labeled, Later, Excluded, Conflict };

    ItemId item = -1;
    State state = State::Open;
    Label label = {};
    Reason reason = Reason::Chosen;
    std::size_t event = 0;  ///< The position in the log of the event that set it.
    bool confirmed = false; ///< The label was looked at again, so it is no likely mistake.
    bool merged = false;    ///< It came from another copy of the project.
    /// How the item first came up, and where in the log. Putting it off and correcting it change neither.
    Reason asked = Reason::Chosen;
    std::size_t turn = 0;
    ClassSet leftOpen = {}; ///< The classes that the answer says nothing of; see Labels::unknownOf().

    bool corrected = false;      ///< It replaced another label.
    bool askedElsewhere = false; ///< The item first came up in another copy of the project.
    std::size_t confirmedAt = 0; ///< The position in the log of the latest Confirm, if it is `confirmed`.
    ClassId firstAnswer = -1;    ///< In a conflict: the class that the item had before it, if it had one.

    /// Whether the model learns from it.
    [[nodiscard]] bool trains() const { return state == State::Labeled && reason != Reason::Check; }
    /// Whether it is a label that measures the model.
    [[nodiscard]] bool checks() const { return state == State::Labeled && reason == Reason::Check; }
    /// Whether it was asked by a search or an audit. Those also ask items of the reserve, out of their order.
    [[nodiscard]] bool servedGoal() const { return asked == Reason::Likely || asked == Reason::Audit; }
    /// Whether the item is still to be asked, now or later.
    [[nodiscard]] bool waits() const { return state == State::Open || state == State::Later; }

    bool operator==(const Mark&) const = default;
};

/// The classes and labels that a run of events adds up to.
class Labels
{
public:
    explicit Labels(std::shared_ptr<const Items> items);

    /// What an event that is not about one item's mark replaced.
    struct Earlier;

    /// What an event replaced.
    struct Change
    {
        ItemId item = -1;
        std::optional<Mark> own;
        std::int32_t shared = -1;
        std::shared_ptr<const Earlier> earlier;
    };

    /// Undo and redo are the log's business; those events change nothing here. A given label of a reserve
    /// item becomes a check label, and a check label outside the reserve trains.
    Change apply(const Event& event, std::size_t position);
    /// Takes back the latest apply() that has not been taken back.
    void revert(const Change& change);

    /// With the originals as joins and splits have left them. The next join or split ends the reference.
    [[nodiscard]] const Items& items() const { return *m_items; }
    /// As they were imported, which is what a log starts from.
    [[nodiscard]] const Items& importedItems() const { return *m_imported; }
    [[nodiscard]] const std::vector<LabelClass>& classes() const { return m_classes; }
    [[nodiscard]] const LabelClass* findClass(ClassId id) const;
    [[nodiscard]] const LabelClass* findClass(std::string_view name) const;
    /// The class of that name, or what has become of the last one that had it.
    [[nodiscard]] const LabelClass* classOnceNamed(std::string_view name) const;
    /// The class's position in classes().
    [[nodiscard]] std::optional<std::size_t> classIndex(ClassId id) const;

    /// The position in the log at which a class was added.
    [[nodiscard]] std::size_t addedAt(ClassId id) const { return m_addedAt.at(std::size_t(id)); }

    /// What has become of a class: itself, the class that it was merged into, or nothing if it is gone.
    [[nodiscard]] std::optional<ClassId> successorOf(ClassId id) const;

    /// An earlier label in today's classes. Nothing if it is one class, which is gone.
    [[nodiscard]] std::optional<Label> today(const Label& label) const;
    /// Where items may have several classes: those that a label neither gives nor rules out. They were added
    /// after it, or it came from giving one class to many items.
    [[nodiscard]] ClassSet unknownOf(const Mark& mark) const;
    /// Whether the class was added after the label was given, and after it was last confirmed.
    [[nodiscard]] bool predates(const Mark& mark, ClassId id) const;
    /// The answer of a Label or a Vote.
    [[nodiscard]] Label answerOf(const Event& event) const;

    /// Empty if the item has none. Duplicates share neither notes nor flags.
    [[nodiscard]] std::string_view noteOf(ItemId item) const;
    [[nodiscard]] const std::map<ItemId, std::string>& notes() const { return m_notes; }
    [[nodiscard]] const std::set<ItemId>& flags() const { return m_flags; }
    [[nodiscard]] const std::string& guidelines() const { return m_guidelines; }

    /// Consecutive events of the log.
    struct Entry
    {
        std::size_t first = 0;
        std::size_t count = 0;
    };

    /// The latest ExclusionReason, FullText, Link or Pdf event of the item or its duplicates; for item -1,
    /// the latest ReasonList. A merge puts what annotators said independently one after the other, and all
    /// stand.
    [[nodiscard]] Entry entryOf(EventKind kind, ItemId item) const;

    /// False for an item whose adding was undone. It keeps its number, counts for nothing, and its mark says
    /// Excluded.
    [[nodiscard]] bool isPresent(ItemId item) const;
    /// Whether it is present, and the queue of this share of the project may ask it.
    [[nodiscard]] bool isAssigned(ItemId item) const;
    [[nodiscard]] std::size_t presentCount() const { return m_groups->present; }
    [[nodiscard]] std::size_t assignedCount() const { return m_groups->assigned; }

    /// The item's own label or exclusion; failing that, the mark that it shares with its exact duplicates,
    /// whose `item` is then the duplicate that it came from. Duplicates share a label before an exclusion,
    /// an exclusion before a skip, and of two labels the later.
    [[nodiscard]] Mark markOf(ItemId item) const;

    /// One mark for each item that an event has named, in the order in which they were first named.
    [[nodiscard]] const std::vector<Mark>& marks() const { return m_marks; }

    /// How many items have this one's content, itself included.
    [[nodiscard]] std::size_t copies(ItemId item) const;
    /// Those items, with the original first.
    [[nodiscard]] std::vector<ItemId> groupOf(ItemId item) const;
    /// The pairs of items that were said to be no duplicates, oldest first.
    [[nodiscard]] const std::vector<std::pair<ItemId, ItemId>>& splits() const { return m_splits; }
    /// The mark that the item's duplicates take if they have none of their own.
    [[nodiscard]] Mark sharedMark(ItemId item) const;
    /// Whether the item, or its original, is in the reserve.
    [[nodiscard]] bool isReserved(ItemId item) const;
    /// Whether it is an assigned original outside the reserve that is open or put off.
    [[nodiscard]] bool inPool(ItemId item) const;
    [[nodiscard]] std::size_t poolSize() const { return m_poolSize; }
    /// How many labels the model learns from: in all, and of one class.
    [[nodiscard]] std::size_t exampleCount() const { return m_exampleCount; }
    [[nodiscard]] std::size_t examplesOf(ClassId id) const;
    /// A position in the log before which the reading proves nothing of what is left to find, and why.
    struct FreshStart
    {
        std::size_t position = 0;
        Setback cause = Setback::None;
    };

    /// The latest for a search for that class. Undo leaves it.
    [[nodiscard]] FreshStart searchStart(ClassId wanted) const;

    /// The Reading events that stand, oldest first, each after its position in the log.
    [[nodiscard]] const std::vector<std::pair<std::size_t, Event>>& readings() const { return m_readings; }

    /// Every name that a class has been given, oldest first.
    [[nodiscard]] const std::vector<std::pair<std::string, ClassId>>& namesGiven() const
    {
        return m_namesGiven;
    }

private:
    /// By original. Copies of a Labels share it.
    struct Groups
    {
        std::vector<std::int32_t> copies;
        std::vector<bool> reserved;
        std::vector<bool> elsewhere;  ///< In another annotator's share; empty if there are no shares.
        std::vector<ItemId> nextCopy; ///< By item: chains an original's duplicates; empty if there are none.
        std::size_t present = 0;
        std::size_t assigned = 0;

        void count(ItemId original, int sign);
    };

    Change setMark(const Mark& mark);
    Change amendMark(const Event& event, std::size_t position);
    Change editClasses(const Event& event, std::size_t position);
    Change annotate(const Event& event);
    Change enter(const Event& event, std::size_t position);
    Change regroup(const Event& event);
    /// Gives each item its original. The items must be whole groups.
    void setOriginals(const std::vector<std::pair<ItemId, ItemId>>& originals);
    void restore(const Earlier& earlier);
    void relabel(std::int32_t position, Label label);
    void setPresent(std::size_t addition, bool present);
    void share(std::int32_t position);
    void tally(ItemId item, int sign);

    std::shared_ptr<const Items> m_imported;
    std::shared_ptr<const Items> m_items;
    std::shared_ptr<const Groups> m_groups;
    std::vector<LabelClass> m_classes; ///< By ascending id.
    std::vector<Mark> m_marks;
    std::vector<std::int32_t> m_own;     ///< By item: a position in m_marks, or -1.
    std::vector<std::int32_t> m_shared;  ///< By original: the position of the mark that its duplicates share.
    std::vector<std::size_t> m_examples; ///< By ClassId.
    std::vector<std::size_t> m_addedAt;  ///< By ClassId: a position in the log.
    std::map<ClassId, ClassId> m_mergedInto;
    std::map<ItemId, std::string> m_notes;
    std::set<ItemId> m_flags;
    std::vector<std::pair<ItemId, ItemId>> m_splits;
    std::string m_guidelines;
    std::map<std::pair<EventKind, ItemId>, Entry> m_entries;
    std::vector<bool> m_present; ///< By addition.
    std::size_t m_poolSize = 0;
    std::size_t m_exampleCount = 0;
    FreshStart m_searchStart;
    std::vector<std::pair<std::size_t, Event>> m_readings;
    std::map<ClassId, std::size_t> m_widenedAt; ///< Where another class was last merged into each.
    std::vector<std::pair<std::string, ClassId>> m_namesGiven;
};

} // namespace plateau
