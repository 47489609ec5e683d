#include "core/project/team/ClassMerger.h"

#include "core/data/GivenLabels.h"
#include "core/project/ClassNames.h"

#include <algorithm>

namespace plateau {
namespace {

/// The events that give classes their identities.
std::vector<Event> classIdentities(const Lineage& lineage)
{
    std::vector<Event> events;
    for (const std::size_t position : lineage.standing()) {
        const EventKind kind = lineage.log().events()[position].kind;
        if (kind == EventKind::AddClass || kind == EventKind::SameClass)
            events.push_back(lineage.identified(position));
    }
    return events;
}

} // namespace

ClassMerger::ClassMerger(MergeDraft& draft)
    : m_draft(draft)
{
    std::map<std::uint64_t, ClassId> ours;
    for (const Event& event : classIdentities(draft.ours))
        ours[event.origin] = ClassId(event.target);
    for (const Event& event : classIdentities(draft.theirs)) {
        const auto id = ClassId(event.target);
        m_theirAdditions.try_emplace(id, event);
        if (const auto same = ours.find(event.origin); same != ours.end() && !find(id))
            m_ourIds[id] = same->second;
    }
}

std::optional<ClassId> ClassMerger::find(ClassId their) const
{
    const auto found = m_ourIds.find(their);
    return found == m_ourIds.end() ? std::nullopt : m_draft.log.labels().successorOf(found->second);
}

std::optional<ClassId> ClassMerger::obtain(ClassId their)
{
    const std::optional<ClassId> today = m_draft.theirs.log().labels().successorOf(their);
    if (!today || find(*today))
        return today ? find(*today) : std::nullopt;

    const Labels& labels = m_draft.log.labels();
    Event event = m_theirAdditions.at(*today);
    event.text = m_draft.theirs.log().labels().findClass(*today)->name;
    const auto spelled = findSpelling(labels.classes(), event.text, &LabelClass::name);
    const LabelClass* namesake = spelled == labels.classes().end() ? nullptr : &*spelled;
    if (namesake == nullptr) {
        if (labels.classes().size() >= classLimit)
            throw Error("Together the copies have over {} classes. Merge or remove some first.", classLimit);
        m_draft.plan.newClasses.push_back(event.text);
        if (m_draft.ours.hasSeen(event.origin))
            m_draft.plan.warnings.push_back(fmt::format(
                "The class \"{}\" is back: it was removed here, but the other copy has new labels of it.",
                event.text));
    }
    const ClassId id = namesake != nullptr ? namesake->id : m_draft.log.nextClassId();
    event.kind = namesake != nullptr ? EventKind::SameClass : EventKind::AddClass;
    event.target = id;
    m_draft.add(std::move(event));
    return m_ourIds[*today] = id;
}

std::vector<Event> ClassMerger::unseen(EventKind kind) const
{
    std::vector<Event> events;
    for (const std::size_t position : m_draft.theirs.standing()) {
        if (m_draft.theirs.log().events()[position].kind == kind &&
            !m_draft.ours.hasSeen(m_draft.theirs.identified(position).origin))
            events.push_back(m_draft.theirs.identified(position));
    }
    return events;
}

bool ClassMerger::takeProperty(EventKind kind, const LabelClass& their)
{
    const auto property = classProperty(kind);
    // A class that we merged into another has no say in that one's name.
    const std::vector<LabelClass>& classes = m_draft.log.labels().classes();
    const LabelClass* our = find(their.id) ? m_draft.log.labels().findClass(m_ourIds.at(their.id)) : nullptr;
    const Lineage::Version version = m_draft.theirs.versionOf({kind, their.id});
    if (our == nullptr || our->*property == their.*property || m_draft.ours.knows(version))
        return true;
    if (!m_draft.theirs.knows(m_draft.ours.versionOf({kind, our->id})) ||
        ((kind == EventKind::RenameClass || kind == EventKind::ClassKey) && !(their.*property).empty() &&
         std::ranges::find(classes, their.*property, property) != classes.end()))
        return false;
    Event event =
        version.events.empty() ? Event{.kind = kind, .origin = version.undo} : version.events.front();
    event.target = our->id;
    event.text = their.*property;
    m_draft.add(std::move(event));
    return true;
}

void ClassMerger::takeLines(EventKind kind, const LabelClass& their)
{
    const std::optional<ClassId> id = find(their.id);
    if (!id || m_draft.ours.knows(m_draft.theirs.versionOf({kind, their.id})) ||
        (id == m_ourIds.at(their.id) && takeProperty(kind, their)))
        return;
    // Both wrote something, or we merged the class into another, so the reader gets both texts.
    const LabelClass& our = *m_draft.log.labels().findClass(*id);
    const auto property = classProperty(kind);
    std::string both = withLines(our.*property, their.*property);
    if (both == our.*property)
        return;
    if (kind == EventKind::ClassDefinition)
        m_draft.plan.warnings.push_back(
            fmt::format("The definition of \"{}\" now holds the texts of both copies.", our.name));
    m_draft.add({.kind = kind, .target = Target(*id), .text = std::move(both)});
}

void ClassMerger::takeEdits()
{
    // Names are tried twice: a new class may need one freed, and a merge may free one.
    const std::vector<LabelClass>& theirClasses = m_draft.theirs.log().labels().classes();
    for (const LabelClass& their : theirClasses)
        takeProperty(EventKind::RenameClass, their);
    for (const LabelClass& their : theirClasses) {
        if (!m_draft.ours.hasSeen(m_theirAdditions.at(their.id).origin))
            obtain(their.id);
    }
    for (Event& event : unseen(EventKind::MergeClass)) {
        const std::optional<ClassId> from = find(ClassId(event.target));
        const std::optional<ClassId> into = from ? obtain(ClassId(event.target)) : std::nullopt;
        if (!into || from == into)
            continue;
        event.target = *from;
        event.text = std::to_string(*into);
        m_draft.plan.warnings.push_back(fmt::format(
            "The class \"{}\" is merged into \"{}\", as in the other copy.",
            m_draft.log.labels().findClass(*from)->name, m_draft.log.labels().findClass(*into)->name));
        m_draft.add(std::move(event));
    }
    for (const LabelClass& their : theirClasses) {
        if (!takeProperty(EventKind::RenameClass, their))
            m_draft.plan.warnings.push_back(
                fmt::format("The class \"{}\" keeps its name. The other copy calls it \"{}\".",
                            m_draft.log.labels().findClass(*find(their.id))->name, their.name));
        takeProperty(EventKind::ClassColour, their);
        takeProperty(EventKind::ClassKey, their);
        takeProperty(EventKind::ClassWords, their);
        takeLines(EventKind::ClassDefinition, their);
        takeLines(EventKind::ClassExamples, their);
    }
}

void ClassMerger::takeRemovals()
{
    const Labels& labels = m_draft.log.labels();
    for (Event& event : unseen(EventKind::RemoveClass)) {
        const std::optional<ClassId> id = find(ClassId(event.target));
        const auto standsForIt = [&](const LabelClass& their) { return find(their.id) == id; };
        if (!id || std::ranges::any_of(m_draft.theirs.log().labels().classes(), standsForIt))
            continue;
        const auto hasIt = [&](const Mark& mark) {
            return std::ranges::any_of(m_draft.log.answersOf(mark.item),
                                       [&](const Event& answer) { return labels.answerOf(answer).has(*id); });
        };
        if (labels.classes().size() == 1 || std::ranges::any_of(labels.marks(), hasIt)) {
            m_draft.plan.warnings.push_back(
                fmt::format("The class \"{}\" stays: the other copy removed it, but it is in use here.",
                            labels.findClass(*id)->name));
            continue;
        }
        event.target = *id;
        m_draft.add(std::move(event));
    }
}

} // namespace plateau
