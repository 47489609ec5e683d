#pragma once

#include "core/data/Labels.h"

#include <span>
#include <vector>

namespace plateau {

/// What an event means for the model, from least to most.
enum class Effect : std::uint8_t {
    None,     ///< A check label, for one.
    SetAside, ///< An unlabeled item was put off or excluded.
    Example,  ///< One more label to learn from.
    Upset,    ///< An undo, a redo, a correction, a renaming, a class's first label, or the end of the pool.
    NewBasis  ///< The set of classes changed, or a Restart.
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

    /// The latest labels that annotators gave and that still stand, newest first.
    [[nodiscard]] std::vector<Mark> recentLabels(std::size_t count) const;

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
    [[nodiscard]] std::span<const Event> eventsOf(const std::vector<Action>& stack) const;

    std::shared_ptr<const Items> m_items;
    std::vector<Event> m_events;
    std::vector<Effect> m_effects;
    std::vector<Action> m_undoable;
    std::vector<Action> m_redoable;
    Labels m_labels;
    Revision m_basis = 0;
    ClassId m_nextClassId = 0;
};

} // namespace plateau
