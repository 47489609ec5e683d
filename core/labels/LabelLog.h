#pragma once

#include "core/labels/Labels.h"

#include <algorithm>
#include <span>
#include <vector>

namespace plateau {

/// What an event means for the model, from least to most.
enum class Effect : std::uint8_t {
    None,     ///< A check label, for one.
    SetAside, ///< An unlabeled item was put off or excluded.
    Example,  ///< One more label to learn from.
    Upset,    ///< An undo, a redo, a correction, a renaming, a class's first label, or the end of the pool.
    NewBasis  ///< The set of classes or of items changed, or a Restart.
};

/// Everything that annotators have done, in order. It only grows: undo and redo are events too.
class LabelLog
{
public:
    LabelLog(const std::shared_ptr<const Items>& items, std::vector<Event> events = {});

    /// Appends one action, which is undone as a whole. `continues` is set here.
    void append(std::vector<Event> action);

    /// Appends one event of another log as it is, to step through that log's past.
    void replay(Event event);

    /// Forgets the events after `revision`, for when they could not be saved.
    void rollBack(Revision revision);

    [[nodiscard]] Revision revision() const { return m_events.size(); }
    [[nodiscard]] const std::vector<Event>& events() const { return m_events; }
    [[nodiscard]] const Labels& labels() const { return m_labels; }
    [[nodiscard]] Labels labelsAt(Revision revision) const;
    /// The log as it was at `revision`.
    [[nodiscard]] LabelLog prefix(Revision revision) const;
    /// One for each event.
    [[nodiscard]] const std::vector<Effect>& effects() const { return m_effects; }
    /// The revision after the last event with Effect::NewBasis.
    [[nodiscard]] Revision basis() const { return m_basis; }
    /// An id that no class has had, not even one that was undone.
    [[nodiscard]] ClassId nextClassId() const { return m_nextClassId; }

    /// The action that a Retract would undo; empty if there is none. Imports cannot be undone, nor
    /// can what came before them. A Restart is passed over.
    [[nodiscard]] std::span<const Event> undoable() const;
    /// The action that a Restore would redo; empty if there is none.
    [[nodiscard]] std::span<const Event> redoable() const;

    /// The latest labels that were given in this copy and that still stand, newest first.
    [[nodiscard]] std::vector<Mark> recentLabels(std::size_t count) const;

    /// The event that gave the item its label, own or shared: who, and when. Null if it has none. Its
    /// annotator is empty if the label came with the data, and its target may be a class since merged.
    [[nodiscard]] const Event* sourceOf(ItemId item) const;
    /// What each annotator said of an item that is labeled or in conflict, in today's classes.
    [[nodiscard]] std::vector<Event> answersOf(ItemId item) const;
    /// The items whose own mark is a conflict, ascending. Labeling or excluding one settles it.
    [[nodiscard]] std::vector<ItemId> conflicts() const;
    /// The events that would end the conflicts whose answers agree now that classes were merged or removed.
    [[nodiscard]] std::vector<Event> settlements() const;
    /// The revision after the last AddItems event, even one that was undone; 0 if there is none.
    [[nodiscard]] Revision lastAddition() const;
    /// The revision since which the features are as they are now. Earlier rounds can no longer be run.
    [[nodiscard]] Revision featuresSince() const { return std::max(m_newFeatures, lastAddition()); }
    /// The pretrained encoder whose vectors the model learns from; empty if there is none.
    [[nodiscard]] std::string encoder() const
    {
        return m_newFeatures > 0 ? m_events[m_newFeatures - 1].text : "";
    }

private:
    struct Action
    {
        std::size_t first = 0;
        std::vector<Labels::Change> changes; ///< One for each of its events.
    };

    void track(std::size_t position);
    [[nodiscard]] Effect perform(std::size_t position);
    [[nodiscard]] Effect retract();
    [[nodiscard]] Effect restore();
    [[nodiscard]] Effect effectOfUndoing(const Action& action) const;
    [[nodiscard]] std::span<const Event> eventsOf(const std::vector<Action>& stack) const;

    std::shared_ptr<const Items> m_items;
    std::vector<Event> m_events;
    std::vector<Effect> m_effects;
    std::vector<Action> m_undoable;
    std::vector<Action> m_redoable;
    Labels m_labels;
    Revision m_basis = 0;
    ClassId m_nextClassId = 0;
    Revision m_newFeatures = 0;
};

} // namespace plateau
