#pragma once

#include "core/data/Labels.h"

#include <span>
#include <vector>

namespace plateau {

/// Everything that annotators have done, in order. It only grows: undo and redo are events too.
class LabelLog
{
public:
    LabelLog(const std::shared_ptr<const Items>& items, std::vector<Event> events = {});

    /// Appends one action, which is undone as a whole. `continues` is set here.
    void append(std::vector<Event> action);

    /// Forgets the events after `revision`, for when they could not be saved.
    void rollBack(Revision revision);

    [[nodiscard]] Revision revision() const { return m_events.size(); }
    [[nodiscard]] const std::vector<Event>& events() const { return m_events; }
    [[nodiscard]] const Labels& labels() const { return m_labels; }
    [[nodiscard]] Labels labelsAt(Revision revision) const;

    /// The action that a Retract would undo; empty if there is none. Imports cannot be undone.
    [[nodiscard]] std::span<const Event> undoable() const;
    /// The action that a Restore would redo; empty if there is none.
    [[nodiscard]] std::span<const Event> redoable() const;

    /// The latest labels that annotators gave and that still stand, newest first.
    [[nodiscard]] std::vector<Mark> recentLabels(std::size_t count) const;

private:
    /// The first positions of actions.
    struct Stacks
    {
        std::vector<std::size_t> standing;
        std::vector<std::size_t> undoable;
        std::vector<std::size_t> redoable;

        void track(const Event& event, std::size_t position);
    };

    [[nodiscard]] Stacks stacksAt(Revision revision) const;
    [[nodiscard]] Labels replay(const Stacks& stacks) const;
    [[nodiscard]] std::span<const Event> actionAt(std::size_t first) const;

    std::shared_ptr<const Items> m_items;
    std::vector<Event> m_events;
    Stacks m_stacks;
    Labels m_labels;
};

} // namespace plateau
