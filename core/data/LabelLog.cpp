#include "core/data/LabelLog.h"

#include <algorithm>

namespace plateau {

LabelLog::LabelLog(const std::shared_ptr<const Items>& items, std::vector<Event> events)
    : m_items(items)
    , m_events(std::move(events))
    , m_labels(items)
{
    m_effects.reserve(m_events.size());
    for (std::size_t position = 0; position < m_events.size(); ++position)
        track(position);
}

void LabelLog::append(std::vector<Event> action)
{
    for (Event& event : action) {
        event.continues = &event != action.data();
        replay(std::move(event));
    }
}

void LabelLog::replay(Event event)
{
    m_events.push_back(std::move(event));
    track(m_events.size() - 1);
}

void LabelLog::rollBack(Revision revision)
{
    if (revision < m_events.size())
        *this = prefix(revision);
}

Labels LabelLog::labelsAt(Revision revision) const
{
    return revision >= m_events.size() ? m_labels : prefix(revision).m_labels;
}

LabelLog LabelLog::prefix(Revision revision) const
{
    const auto end = m_events.begin() + std::ptrdiff_t(std::min(revision, m_events.size()));
    return {m_items, std::vector<Event>(m_events.begin(), end)};
}

std::span<const Event> LabelLog::undoable() const
{
    return eventsOf(m_undoable);
}

std::span<const Event> LabelLog::redoable() const
{
    return eventsOf(m_redoable);
}

std::vector<Mark> LabelLog::recentLabels(std::size_t count) const
{
    std::vector<Mark> recent;
    for (std::size_t position = m_events.size(); position-- > 0 && recent.size() < count;) {
        const Event& event = m_events[position];
        if (event.kind != EventKind::Label || event.reason == Reason::Given)
            continue;
        if (const Mark mark = m_labels.markOf(event.item); mark.event == position && !mark.waits())
            recent.push_back(mark);
    }
    return recent;
}

void LabelLog::track(std::size_t position)
{
    const Event& event = m_events[position];
    Effect effect = Effect::NewBasis;
    if (event.kind == EventKind::Retract)
        effect = retract();
    else if (event.kind == EventKind::Restore)
        effect = restore();
    else if (event.kind != EventKind::Restart)
        effect = perform(position);

    m_effects.push_back(effect);
    if (effect == Effect::NewBasis)
        m_basis = position + 1;
    if (event.kind == EventKind::AddClass)
        m_nextClassId = std::max(m_nextClassId, ClassId(event.target) + 1);
}

Effect LabelLog::perform(std::size_t position)
{
    const Event& event = m_events[position];
    const bool hadPool = m_labels.poolSize() > 0;
    Labels::Change change = m_labels.apply(event, position);
    const bool corrects = change.own && change.own->state == Mark::State::Labeled;

    m_redoable.clear();
    if (event.reason == Reason::Given) {
        m_undoable.clear();
    } else {
        if (m_undoable.empty() || !event.continues ||
            m_undoable.back().first + m_undoable.back().changes.size() != position)
            m_undoable.push_back({.first = position});
        m_undoable.back().changes.push_back(std::move(change));
    }

    if (event.kind == EventKind::AddClass)
        return Effect::NewBasis;
    if (event.kind == EventKind::RenameClass || corrects || hadPool != (m_labels.poolSize() > 0))
        return Effect::Upset;
    if (event.kind != EventKind::Label)
        return Effect::SetAside;
    if (!m_labels.markOf(event.item).trains())
        return Effect::None;
    const bool isFirst = !m_labels.classes().empty() && m_labels.examplesOf(ClassId(event.target)) == 1;
    return isFirst ? Effect::Upset : Effect::Example;
}

Effect LabelLog::retract()
{
    if (m_undoable.empty())
        return Effect::None;
    const std::size_t classCount = m_labels.classes().size();
    const Action& action = m_redoable.emplace_back(std::move(m_undoable.back()));
    m_undoable.pop_back();
    std::for_each(action.changes.rbegin(), action.changes.rend(),
                  [&](const Labels::Change& change) { m_labels.revert(change); });
    return m_labels.classes().size() == classCount ? Effect::Upset : Effect::NewBasis;
}

Effect LabelLog::restore()
{
    if (m_redoable.empty())
        return Effect::None;
    const std::size_t classCount = m_labels.classes().size();
    const Action& action = m_undoable.emplace_back(std::move(m_redoable.back()));
    m_redoable.pop_back();
    // The labels are as they were when the action was first taken, so its changes still hold.
    for (std::size_t position = action.first; position < action.first + action.changes.size(); ++position)
        m_labels.apply(m_events[position], position);
    return m_labels.classes().size() == classCount ? Effect::Upset : Effect::NewBasis;
}

std::span<const Event> LabelLog::eventsOf(const std::vector<Action>& stack) const
{
    if (stack.empty())
        return {};
    return std::span(m_events).subspan(stack.back().first, stack.back().changes.size());
}

} // namespace plateau
