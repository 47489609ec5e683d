#include "core/labels/LabelLog.h"

#include <algorithm>

namespace plateau {
namespace {

bool changesBasis(const Event& event)
{
    return impactsOf(event).model == Impact::Voids;
}

/// Whether the event is nothing to the model.
bool isRemark(const Event& event)
{
    return impactsOf(event).model == Impact::Keeps;
}

} // namespace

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
        if (event.kind != EventKind::Label || event.reason == Reason::Given || event.origin != 0)
            continue;
        if (const Mark mark = m_labels.markOf(event.item);
            mark.event == position && mark.state == Mark::State::Labeled)
            recent.push_back(mark);
    }
    return recent;
}

const Event* LabelLog::sourceOf(ItemId item) const
{
    const Mark mark = m_labels.markOf(item);
    return mark.state == Mark::State::Labeled ? &m_events[mark.event] : nullptr;
}

std::vector<Event> LabelLog::answersOf(ItemId item) const
{
    const Mark mark = m_labels.markOf(item);
    std::vector<Event> answers;
    if (mark.state != Mark::State::Labeled && mark.state != Mark::State::Conflict)
        return answers;
    for (std::size_t at = mark.event;
         at == mark.event || (at < m_events.size() && m_events[at].kind == EventKind::Vote); ++at) {
        const Event& event = m_events[at];
        if (const auto label = m_labels.today(m_labels.answerOf(event)))
            answers.push_back(withAnswer(event, *label, unknownIn(event)));
    }
    return answers;
}

std::vector<ItemId> LabelLog::conflicts() const
{
    std::vector<ItemId> items;
    for (const Mark& mark : m_labels.marks()) {
        if (mark.state == Mark::State::Conflict)
            items.push_back(mark.item);
    }
    std::ranges::sort(items);
    return items;
}

std::vector<Event> LabelLog::settlements() const
{
    std::vector<Event> events;
    for (const ItemId item : conflicts()) {
        std::vector<Event> answers = answersOf(item);
        const auto labelIn = [&](const Event& answer) { return m_labels.answerOf(answer); };
        if (std::ranges::adjacent_find(answers, std::not_equal_to(), labelIn) != answers.end())
            continue;
        if (answers.empty())
            answers.push_back({.kind = EventKind::Clear, .item = item});
        else
            answers.front().kind = EventKind::Label;
        answers.front().reason = m_events[m_labels.markOf(item).event].reason;
        events.insert(events.end(), answers.begin(), answers.end());
    }
    return events;
}

Revision LabelLog::lastAddition() const
{
    for (Revision seen = m_items->additions.empty() ? 0 : m_events.size(); seen > 0; --seen) {
        if (m_events[seen - 1].kind == EventKind::AddItems)
            return seen;
    }
    return 0;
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
    else
        m_labels.apply(event, position);

    m_effects.push_back(effect);
    if (effect == Effect::NewBasis)
        m_basis = position + 1;
    if (bringsNewFeatures(event))
        m_newFeatures = position + 1;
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
    const bool continues = event.continues && !m_undoable.empty() &&
                           m_undoable.back().first + m_undoable.back().changes.size() == position;
    if (event.reason == Reason::Given && !continues) {
        m_undoable.clear();
    } else {
        if (!continues)
            m_undoable.push_back({.first = position});
        m_undoable.back().changes.push_back(std::move(change));
    }

    if (changesBasis(event))
        return Effect::NewBasis;
    if (isRemark(event))
        return Effect::None;
    if (event.kind == EventKind::RenameClass || corrects || hadPool != (m_labels.poolSize() > 0))
        return Effect::Upset;
    if (event.kind != EventKind::Label)
        return Effect::SetAside;
    if (!m_labels.markOf(event.item).trains())
        return Effect::None;
    const bool isFirst = std::ranges::any_of(m_labels.answerOf(event).classes(),
                                             [&](ClassId id) { return m_labels.examplesOf(id) == 1; });
    return isFirst ? Effect::Upset : Effect::Example;
}

Effect LabelLog::retract()
{
    if (m_undoable.empty())
        return Effect::None;
    const Action& action = m_redoable.emplace_back(std::move(m_undoable.back()));
    m_undoable.pop_back();
    std::for_each(action.changes.rbegin(), action.changes.rend(),
                  [&](const Labels::Change& change) { m_labels.revert(change); });
    return effectOfUndoing(action);
}

Effect LabelLog::restore()
{
    if (m_redoable.empty())
        return Effect::None;
    const Action& action = m_undoable.emplace_back(std::move(m_redoable.back()));
    m_redoable.pop_back();
    // The labels are as they were when the action was first taken, so its changes still hold.
    for (std::size_t position = action.first; position < action.first + action.changes.size(); ++position)
        m_labels.apply(m_events[position], position);
    return effectOfUndoing(action);
}

Effect LabelLog::effectOfUndoing(const Action& action) const
{
    const auto events = std::span(m_events).subspan(action.first, action.changes.size());
    if (std::ranges::any_of(events, changesBasis))
        return Effect::NewBasis;
    return std::ranges::all_of(events, isRemark) ? Effect::None : Effect::Upset;
}

std::span<const Event> LabelLog::eventsOf(const std::vector<Action>& stack) const
{
    if (stack.empty())
        return {};
    return std::span(m_events).subspan(stack.back().first, stack.back().changes.size());
}

} // namespace plateau
