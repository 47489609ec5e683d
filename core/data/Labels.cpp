#include "core/data/Labels.h"

#include <algorithm>
#include <utility>

namespace plateau {
namespace {

/// Duplicates share the mark for which this is greatest.
std::pair<int, std::size_t> precedence(const Mark& mark)
{
    switch (mark.state) {
    case Mark::State::Labeled:
        return {3, mark.event};
    case Mark::State::Excluded:
        return {2, mark.event};
    case Mark::State::Later:
        return {1, mark.event};
    case Mark::State::Open:
        break;
    }
    return {0, mark.event};
}

std::string freeKey(const std::vector<LabelClass>& classes)
{
    for (const char digit : std::string_view("1234567890")) {
        std::string key(1, digit);
        if (std::ranges::find(classes, key, &LabelClass::key) == classes.end())
            return key;
    }
    return {};
}

} // namespace

Labels::Labels(std::shared_ptr<const Items> items)
    : m_items(std::move(items))
    , m_own(m_items->count(), -1)
    , m_shared(m_items->count(), -1)
{
    auto groups = std::make_shared<Groups>();
    groups->copies.resize(m_items->count());
    groups->reserved.resize(m_items->count());
    for (const ItemId item : m_items->reserve)
        groups->reserved[item] = true;
    for (const ItemId original : m_items->originals) {
        if (++groups->copies[original] == 1 && !groups->reserved[original])
            ++m_poolSize;
    }
    m_groups = std::move(groups);
}

Labels::Change Labels::apply(const Event& event, std::size_t position)
{
    const auto mark = [&](Mark::State state, Target target) {
        const bool checks = event.reason == Reason::Given && isReserved(event.item);
        return setMark({event.item, state, target, checks ? Reason::Check : event.reason, position});
    };
    Change change;
    switch (event.kind) {
    case EventKind::Label:
        return mark(Mark::State::Labeled, event.target);
    case EventKind::Skip:
        return mark(Mark::State::Later, 0);
    case EventKind::Exclude:
        return mark(Mark::State::Excluded, 0);
    case EventKind::Clear:
        return mark(Mark::State::Open, 0);
    case EventKind::AddClass: {
        change.classes = m_classes;
        const auto id = ClassId(event.target);
        m_classes.insert(std::ranges::lower_bound(m_classes, id, {}, &LabelClass::id),
                         {id, event.text, freeKey(m_classes)});
        m_examples.resize(std::max(m_examples.size(), std::size_t(id) + 1));
        break;
    }
    case EventKind::RenameClass:
        change.classes = m_classes;
        if (const auto index = classIndex(ClassId(event.target)))
            m_classes[*index].name = event.text;
        break;
    case EventKind::Retract:
    case EventKind::Restore:
    case EventKind::Restart:
        break;
    }
    return change;
}

void Labels::revert(const Change& change)
{
    if (change.classes)
        m_classes = *change.classes;
    if (change.item < 0)
        return;
    tally(change.item, -1);
    if (change.own) {
        m_marks[m_own[change.item]] = *change.own;
    } else {
        m_marks.pop_back();
        m_own[change.item] = -1;
    }
    m_shared[m_items->originals[change.item]] = change.shared;
    tally(change.item, +1);
}

const LabelClass* Labels::findClass(ClassId id) const
{
    const auto index = classIndex(id);
    return index ? &m_classes[*index] : nullptr;
}

const LabelClass* Labels::findClass(std::string_view name) const
{
    const auto found = std::ranges::find(m_classes, name, &LabelClass::name);
    return found == m_classes.end() ? nullptr : &*found;
}

std::optional<std::size_t> Labels::classIndex(ClassId id) const
{
    const auto found = std::ranges::lower_bound(m_classes, id, {}, &LabelClass::id);
    if (found == m_classes.end() || found->id != id)
        return std::nullopt;
    return std::size_t(found - m_classes.begin());
}

Mark Labels::markOf(ItemId item) const
{
    if (m_own[item] >= 0 && !m_marks[m_own[item]].waits())
        return m_marks[m_own[item]];
    return sharedMark(item);
}

Mark Labels::sharedMark(ItemId item) const
{
    const std::int32_t shared = m_shared[m_items->originals[item]];
    return shared >= 0 ? m_marks[shared] : Mark{.item = item};
}

std::size_t Labels::copies(ItemId item) const
{
    return std::size_t(m_groups->copies[m_items->originals[item]]);
}

bool Labels::isReserved(ItemId item) const
{
    return m_groups->reserved[m_items->originals[item]];
}

bool Labels::inPool(ItemId item) const
{
    return m_items->originals[item] == item && !m_groups->reserved[item] &&
           (m_shared[item] < 0 || m_marks[m_shared[item]].waits());
}

std::size_t Labels::examplesOf(ClassId id) const
{
    return std::size_t(id) < m_examples.size() ? m_examples[id] : 0;
}

Labels::Change Labels::setMark(const Mark& mark)
{
    Change change{.item = mark.item, .shared = m_shared[m_items->originals[mark.item]]};
    tally(mark.item, -1);
    std::int32_t& own = m_own[mark.item];
    if (own < 0) {
        own = std::int32_t(m_marks.size());
        m_marks.push_back(mark);
    } else {
        change.own = std::exchange(m_marks[own], mark);
    }
    share(own);

    // The shared mark has just lost rank, so a duplicate's may now come first.
    if (change.shared == own && copies(mark.item) > 1 && precedence(mark) < precedence(*change.own)) {
        for (std::size_t other = 0; other < m_marks.size(); ++other) {
            if (m_items->originals[m_marks[other].item] == m_items->originals[mark.item])
                share(std::int32_t(other));
        }
    }
    tally(mark.item, +1);
    return change;
}

void Labels::share(std::int32_t position)
{
    std::int32_t& shared = m_shared[m_items->originals[m_marks[position].item]];
    if (shared < 0 || precedence(m_marks[shared]) < precedence(m_marks[position]))
        shared = position;
}

void Labels::tally(ItemId item, int sign)
{
    if (inPool(m_items->originals[item]))
        m_poolSize += std::size_t(sign);
    if (m_own[item] < 0 || m_classes.empty())
        return;
    if (const Mark& own = m_marks[m_own[item]]; own.trains())
        m_examples.at(std::size_t(own.target)) += std::size_t(sign);
}

} // namespace plateau
