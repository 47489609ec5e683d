#include "core/labels/Labels.h"

#include <algorithm>
#include <utility>

namespace plateau {
namespace {

/// Duplicates share the mark for which this is greatest.
std::pair<int, std::size_t> precedence(const Mark& mark)
{
    switch (mark.state) {
    case Mark::State::Labeled:
    case Mark::State::Conflict:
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

std::string LabelClass::* classProperty(EventKind kind)
{
    switch (kind) {
    case EventKind::RenameClass:
        return &LabelClass::name;
    case EventKind::ClassColour:
        return &LabelClass::colour;
    case EventKind::ClassKey:
        return &LabelClass::key;
    case EventKind::ClassWords:
        return &LabelClass::keywords;
    case EventKind::ClassDefinition:
        return &LabelClass::definition;
    case EventKind::ClassExamples:
        return &LabelClass::examples;
    default:
        return nullptr;
    }
}

struct Labels::Earlier
{
    Event event;                     ///< For a note, a flag or the guidelines, one that puts them back.
    std::vector<LabelClass> classes; ///< For a change of classes.
    std::vector<std::pair<std::int32_t, Label>>
        moved; ///< The marks that it relabeled, and their labels before.
    std::optional<Entry> entry = {};
    std::vector<std::pair<ItemId, ItemId>> originals = {}; ///< Of the items that a join or a split touched.
};

void Labels::Groups::count(ItemId original, int sign)
{
    copies[original] += sign;
    present += std::size_t(sign);
    if (elsewhere.empty() || !elsewhere[original])
        assigned += std::size_t(sign);
}

Labels::Labels(std::shared_ptr<const Items> items)
    : m_imported(items)
    , m_items(std::move(items))
    , m_own(m_items->count(), -1)
    , m_shared(m_items->count(), -1)
    , m_present(m_items->additions.size())
{
    const auto count = ItemId(m_items->count());
    auto groups = std::make_shared<Groups>();
    groups->copies.resize(count);
    groups->reserved.resize(count);
    for (const ItemId item : m_items->reserve)
        groups->reserved[item] = true;
    if (const Share& share = m_items->share; share.parts > 1) {
        for (ItemId item = 0; item < count; ++item)
            groups->elsewhere.push_back(!share.holds(item));
        for (const ItemId item : share.common)
            groups->elsewhere[item] = false;
    }
    for (ItemId item = 0; item < count; ++item) {
        const ItemId original = m_items->originals[item];
        if (!m_items->wasAdded(item))
            groups->count(original, +1);
        if (original != item) {
            groups->nextCopy.resize(count, -1);
            groups->nextCopy[item] = std::exchange(groups->nextCopy[original], item);
        } else if (!groups->reserved[item] && !m_items->wasAdded(item) &&
                   (groups->elsewhere.empty() || !groups->elsewhere[item])) {
            ++m_poolSize;
        }
    }
    m_groups = std::move(groups);
}

Labels::Change Labels::apply(const Event& event, std::size_t position)
{
    const auto mark = [&](Mark::State state, Label label = {}) {
        Reason reason = event.reason;
        if ((reason == Reason::Given || reason == Reason::Likely || reason == Reason::Audit) &&
            isReserved(event.item))
            reason = Reason::Check;
        else if (reason == Reason::Check && !m_items->additions.empty() && !isReserved(event.item))
            reason = Reason::Chosen;
        const Mark earlier = markOf(event.item);
        // An item that was cleared comes up anew, unless a search has counted its turn.
        const bool cameUp = earlier.state != Mark::State::Open || earlier.asked == Reason::Likely;
        const bool corrects = state == Mark::State::Labeled && earlier.state == state &&
                              (earlier.corrected || earlier.label != label);
        return setMark({event.item, state, std::move(label), reason, position, false, event.origin != 0,
                        cameUp ? earlier.asked : event.reason, cameUp ? earlier.turn : position,
                        unknownIn(event), corrects, cameUp ? earlier.askedElsewhere : event.origin != 0});
    };
    if (const Impacts impacts = impactsOf(event); impacts.recall == Impact::Voids)
        m_searchStart = {position, impacts.cause};
    switch (event.kind) {
    case EventKind::Label:
        return mark(Mark::State::Labeled, answerOf(event));
    case EventKind::Skip:
        return mark(Mark::State::Later);
    case EventKind::Exclude:
        return mark(Mark::State::Excluded);
    case EventKind::Clear:
        return mark(Mark::State::Open);
    case EventKind::Confirm:
    case EventKind::Vote:
        return amendMark(event, position);
    case EventKind::AddClass:
    case EventKind::RenameClass:
    case EventKind::MergeClass:
    case EventKind::RemoveClass:
    case EventKind::ClassColour:
    case EventKind::ClassKey:
    case EventKind::ClassWords:
    case EventKind::ClassDefinition:
    case EventKind::ClassExamples:
        return editClasses(event, position);
    case EventKind::Note:
    case EventKind::Flag:
    case EventKind::Guidelines:
        return annotate(event);
    case EventKind::ExclusionReason:
    case EventKind::ReasonList:
    case EventKind::FullText:
    case EventKind::Link:
    case EventKind::Pdf:
        return enter(event, position);
    case EventKind::Join:
    case EventKind::Split:
        return regroup(event);
    case EventKind::AddItems:
        setPresent(std::size_t(event.target), true);
        return {.earlier = std::make_shared<Earlier>(Earlier{.event = event})};
    case EventKind::Reading:
        m_readings.emplace_back(position, event);
        return {.earlier = std::make_shared<Earlier>(Earlier{.event = {.kind = event.kind}})};
    case EventKind::Restart:
    case EventKind::Retract:
    case EventKind::Restore:
    case EventKind::Merge:
    case EventKind::SameClass:
        break;
    }
    return {};
}

Labels::Change Labels::amendMark(const Event& event, std::size_t position)
{
    if (m_own[event.item] < 0 || m_marks[m_own[event.item]].state != Mark::State::Labeled)
        return {};
    Mark mark = m_marks[m_own[event.item]];
    if (event.kind == EventKind::Confirm) {
        mark.confirmed = true;
        mark.confirmedAt = position;
    } else if (answerOf(event) != mark.label) {
        mark.state = Mark::State::Conflict;
        mark.firstAnswer = mark.label.isOneClass() ? mark.label.classId() : -1;
        mark.label = {};
    }
    return setMark(mark);
}

Labels::Change Labels::editClasses(const Event& event, std::size_t position)
{
    Earlier earlier{.event = event, .classes = m_classes};
    const auto id = ClassId(event.target);
    const auto place = std::ranges::lower_bound(m_classes, id, {}, &LabelClass::id);
    if (event.kind == EventKind::AddClass || event.kind == EventKind::RenameClass)
        m_namesGiven.emplace_back(event.text, id);
    if (event.kind == EventKind::AddClass) {
        m_classes.insert(place, {id, event.text, freeKey(m_classes)});
        m_examples.resize(std::max(m_examples.size(), std::size_t(id) + 1));
        m_addedAt.resize(m_examples.size());
        m_addedAt[id] = position;
    } else if (place == m_classes.end() || place->id != id) {
        return {};
    } else if (const auto property = classProperty(event.kind)) {
        (*place).*property = event.text;
    } else {
        m_classes.erase(place);
    }
    if (event.kind == EventKind::MergeClass) {
        m_mergedInto[id] = mergedInto(event);
        m_widenedAt[mergedInto(event)] = position;
    }
    for (std::int32_t at = 0; m_classes.size() < earlier.classes.size() && at < std::ssize(m_marks); ++at) {
        if (const Mark& mark = m_marks[at]; mark.state == Mark::State::Labeled && mark.label.has(id)) {
            earlier.moved.emplace_back(at, mark.label);
            relabel(at, today(mark.label).value_or(Label()));
        }
    }
    return {.earlier = std::make_shared<Earlier>(std::move(earlier))};
}

Labels::Change Labels::annotate(const Event& event)
{
    Event before{.kind = event.kind, .item = event.item};
    if (event.kind == EventKind::Guidelines) {
        before.text = std::exchange(m_guidelines, event.text);
    } else if (event.kind == EventKind::Flag) {
        before.target = Target(m_flags.erase(event.item));
        if (event.target != 0)
            m_flags.insert(event.item);
    } else {
        before.text = std::exchange(m_notes[event.item], event.text);
        if (event.text.empty())
            m_notes.erase(event.item);
    }
    return {.earlier = std::make_shared<Earlier>(Earlier{.event = std::move(before)})};
}

Labels::Change Labels::enter(const Event& event, std::size_t position)
{
    Entry& entry = m_entries[{event.kind, event.item}];
    const Earlier earlier{.event = {.kind = event.kind, .item = event.item}, .entry = entry};
    if (event.origin != 0 && entry.count > 0 && entry.first + entry.count == position)
        ++entry.count;
    else
        entry = {position, 1};
    return {.earlier = std::make_shared<Earlier>(earlier)};
}

Labels::Entry Labels::entryOf(EventKind kind, ItemId item) const
{
    Entry latest;
    const auto consider = [&](ItemId each) {
        const auto found = m_entries.find({kind, each});
        if (found != m_entries.end() && found->second.count > 0 && found->second.first >= latest.first)
            latest = found->second;
    };
    if (item < 0 || m_groups->nextCopy.empty()) {
        consider(item);
    } else {
        for (ItemId copy = m_items->originals[item]; copy >= 0; copy = m_groups->nextCopy[copy])
            consider(copy);
    }
    return latest;
}

Labels::Change Labels::regroup(const Event& event)
{
    const auto other = ItemId(event.target);
    const std::vector<ItemId>& originals = m_items->originals;
    const bool areJoined = originals[event.item] == originals[other];
    Earlier earlier{.event = event};
    // Items whose adding was undone, or is still to come in the log, move with their group.
    const auto take = [&](ItemId original) {
        for (ItemId item = original; item >= 0;
             item = m_groups->nextCopy.empty() ? -1 : m_groups->nextCopy[item])
            earlier.originals.emplace_back(item, original);
    };
    take(originals[event.item]);
    if (!areJoined)
        take(originals[other]);

    std::vector<std::pair<ItemId, ItemId>> next = earlier.originals;
    for (auto& [item, original] : next) {
        if (event.kind == EventKind::Split && areJoined && item == event.item)
            original = item;
        else if (event.kind == EventKind::Join || (areJoined && original == event.item))
            original = other;
    }
    if (event.kind == EventKind::Split)
        m_splits.emplace_back(event.item, other);
    setOriginals(next);
    return {.earlier = std::make_shared<Earlier>(std::move(earlier))};
}

void Labels::setOriginals(const std::vector<std::pair<ItemId, ItemId>>& originals)
{
    const auto items = std::make_shared<Items>(*m_items);
    const auto groups = std::make_shared<Groups>(*m_groups);
    groups->nextCopy.resize(items->count(), -1);
    for (const auto& [item, original] : originals) {
        m_poolSize -= inPool(item) ? 1 : 0;
        if (isPresent(item))
            groups->count(items->originals[item], -1);
    }
    m_items = items;
    m_groups = groups;
    const Share& part = items->share;
    for (const auto& [item, original] : originals) {
        items->originals[item] = original;
        groups->nextCopy[item] = m_shared[item] = -1;
        groups->reserved[item] = false;
        if (part.parts > 1)
            groups->elsewhere[item] = true;
    }
    for (const auto& [item, original] : originals) {
        if (item != original)
            groups->nextCopy[item] = std::exchange(groups->nextCopy[original], item);
        if (m_own[item] >= 0)
            share(m_own[item]);
        if (std::ranges::count(items->reserve, item) > 0)
            groups->reserved[original] = true;
        // The other shares know nothing of this change, so each item stays with the one that was dealt it.
        if (const ItemId dealt = m_imported->originals[item];
            part.parts > 1 && (part.holds(dealt) || std::ranges::count(part.common, dealt) > 0))
            groups->elsewhere[original] = false;
    }
    for (const auto& [item, original] : originals) {
        m_poolSize += inPool(item) ? 1 : 0;
        if (isPresent(item))
            groups->count(original, +1);
    }
}

void Labels::relabel(std::int32_t position, Label label)
{
    Mark& mark = m_marks[position];
    tally(mark.item, -1);
    mark.label = std::move(label);
    tally(mark.item, +1);
}

void Labels::setPresent(std::size_t addition, bool present)
{
    const std::vector<ItemId>& starts = m_items->additions;
    const ItemId end = addition + 1 < starts.size() ? starts[addition + 1] : ItemId(m_items->count());
    for (ItemId item = starts.at(addition); item < end; ++item)
        m_poolSize -= inPool(item) ? 1 : 0;
    m_present[addition] = present;
    auto groups = std::make_shared<Groups>(*m_groups);
    for (ItemId item = starts[addition]; item < end; ++item) {
        m_poolSize += inPool(item) ? 1 : 0;
        groups->count(m_items->originals[item], present ? +1 : -1);
    }
    m_groups = std::move(groups);
}

void Labels::restore(const Earlier& earlier)
{
    const Event& event = earlier.event;
    if (earlier.entry) {
        m_entries[{event.kind, event.item}] = *earlier.entry;
    } else if (event.kind == EventKind::Note || event.kind == EventKind::Flag ||
               event.kind == EventKind::Guidelines) {
        annotate(event);
    } else if (event.regroups()) {
        setOriginals(earlier.originals);
        if (event.kind == EventKind::Split)
            m_splits.pop_back();
    } else if (event.kind == EventKind::Reading) {
        m_readings.pop_back();
    } else if (event.kind == EventKind::AddItems) {
        setPresent(std::size_t(event.target), false);
    } else {
        m_classes = earlier.classes;
        m_mergedInto.erase(ClassId(event.target));
        for (const auto& [position, label] : earlier.moved)
            relabel(position, label);
    }
}

void Labels::revert(const Change& change)
{
    if (change.earlier)
        restore(*change.earlier);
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

std::optional<ClassId> Labels::successorOf(ClassId id) const
{
    for (auto next = m_mergedInto.find(id); next != m_mergedInto.end(); next = m_mergedInto.find(id))
        id = next->second;
    return classIndex(id) ? std::optional(id) : std::nullopt;
}

std::optional<Label> Labels::today(const Label& label) const
{
    if (label.isNumber())
        return label;
    if (label.isOneClass())
        return successorOf(label.classId());
    ClassSet classes;
    for (const ClassId id : label.classes()) {
        if (const std::optional<ClassId> now = successorOf(id))
            classes.push_back(*now);
    }
    return Label::ofClasses(std::move(classes));
}

Label Labels::answerOf(const Event& event) const
{
    // A project of classes may start without any, but it takes no answer until it has one.
    return m_addedAt.empty() ? Label::ofNumber(event.target) : classesIn(event);
}

ClassSet Labels::unknownOf(const Mark& mark) const
{
    ClassSet unknown;
    for (const LabelClass& each : m_classes) {
        const bool isOpen = m_addedAt[each.id] > mark.event || std::ranges::count(mark.leftOpen, each.id) > 0;
        if (isOpen && !mark.label.has(each.id))
            unknown.push_back(each.id);
    }
    return unknown;
}

bool Labels::predates(const Mark& mark, ClassId id) const
{
    return std::max(mark.event, mark.confirmedAt) < m_addedAt.at(std::size_t(id));
}

std::string_view Labels::noteOf(ItemId item) const
{
    const auto found = m_notes.find(item);
    return found == m_notes.end() ? std::string_view() : found->second;
}

bool Labels::isPresent(ItemId item) const
{
    const std::vector<ItemId>& starts = m_items->additions;
    return !m_items->wasAdded(item) ||
           m_present[std::size_t(std::ranges::upper_bound(starts, item) - starts.begin()) - 1];
}

bool Labels::isAssigned(ItemId item) const
{
    return isPresent(item) && (m_groups->elsewhere.empty() || !m_groups->elsewhere[m_items->originals[item]]);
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
    return isPresent(item) ? sharedMark(item) : Mark{.item = item, .state = Mark::State::Excluded};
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

std::vector<ItemId> Labels::groupOf(ItemId item) const
{
    std::vector<ItemId> group{m_items->originals[item]};
    for (ItemId copy = group.front(); !m_groups->nextCopy.empty() && m_groups->nextCopy[copy] >= 0;) {
        copy = m_groups->nextCopy[copy];
        if (isPresent(copy))
            group.push_back(copy);
    }
    std::sort(group.begin() + 1, group.end());
    return group;
}

bool Labels::isReserved(ItemId item) const
{
    return m_groups->reserved[m_items->originals[item]];
}

bool Labels::inPool(ItemId item) const
{
    return m_items->originals[item] == item && !m_groups->reserved[item] &&
           (m_shared[item] < 0 || m_marks[m_shared[item]].waits()) && isAssigned(item);
}

std::size_t Labels::examplesOf(ClassId id) const
{
    return std::size_t(id) < m_examples.size() ? m_examples[id] : 0;
}

Labels::FreshStart Labels::searchStart(ClassId wanted) const
{
    const auto widened = m_widenedAt.find(wanted);
    if (widened != m_widenedAt.end() && widened->second > m_searchStart.position)
        return {widened->second, Setback::WiderClass};
    return m_searchStart;
}

const LabelClass* Labels::classOnceNamed(std::string_view name) const
{
    const auto former = std::find_if(m_namesGiven.rbegin(), m_namesGiven.rend(),
                                     [&](const auto& given) { return given.first == name; });
    const std::optional<ClassId> now =
        former == m_namesGiven.rend() ? std::nullopt : successorOf(former->second);
    const LabelClass* named = findClass(name);
    return named || !now ? named : findClass(*now);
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
        for (ItemId other = m_items->originals[mark.item]; other >= 0; other = m_groups->nextCopy[other]) {
            if (m_own[other] >= 0)
                share(m_own[other]);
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
    if (m_own[item] < 0)
        return;
    if (const Mark& own = m_marks[m_own[item]]; own.trains()) {
        m_exampleCount += std::size_t(sign);
        for (const ClassId id : own.label.classes())
            m_examples.at(std::size_t(id)) += std::size_t(sign);
    }
}

} // namespace plateau
