#pragma once

#include "core/project/team/Lineage.h"
#include "core/project/team/Team.h"

namespace plateau {

/// A merge in the making: both copies, and our log with the plan's events so far.
struct MergeDraft
{
    const Lineage& ours;
    const Lineage& theirs;
    LabelLog log;
    MergePlan plan = {};

    void add(Event event)
    {
        event.continues = !plan.events.empty();
        plan.events.push_back(event);
        log.replay(std::move(event));
    }
};

/// Brings another copy's changes of classes into a draft, and says which of our classes each of theirs is.
/// Classes are the same if they go back to one AddClass event, whatever their names, or else have one name.
class ClassMerger
{
public:
    explicit ClassMerger(MergeDraft& draft);

    /// Before the labels: additions, merges, and all that describes a class.
    void takeEdits();
    /// After the labels: a class that they removed goes if no item has it.
    void takeRemovals();

    /// Today's class of ours for one of theirs; nothing if we have none.
    [[nodiscard]] std::optional<ClassId> find(ClassId their) const;
    /// The same, but adds the class if need be. Nothing if they no longer have it either.
    std::optional<ClassId> obtain(ClassId their);

private:
    [[nodiscard]] std::vector<Event> unseen(EventKind kind) const;
    /// @return false if another class has that name or key.
    bool takeProperty(EventKind kind, const LabelClass& their);
    /// The same for a definition or examples, of which no line is lost if both copies changed them.
    void takeLines(EventKind kind, const LabelClass& their);

    MergeDraft& m_draft;
    std::map<ClassId, Event> m_theirAdditions;
    std::map<ClassId, ClassId> m_ourIds; ///< By their id.
};

} // namespace plateau
