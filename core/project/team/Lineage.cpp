#include "core/project/team/Lineage.h"

#include "core/goals/find/Stages.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

namespace plateau {
namespace {

std::optional<Subject> subjectOf(const Event& event)
{
    if (event.marksItem())
        return Subject{EventKind::Label, event.item};
    if (event.kind == EventKind::Note || event.kind == EventKind::Flag)
        return Subject{event.kind, event.item};
    if (event.kind == EventKind::Guidelines)
        return Subject{event.kind, 0};
    if (isSharedEntry(event.kind))
        return Subject{event.kind, std::max(event.item, 0)};
    if (classProperty(event.kind))
        return Subject{event.kind, ClassId(event.target)};
    return std::nullopt;
}

} // namespace

bool isSharedEntry(EventKind kind)
{
    return kind == EventKind::ExclusionReason || kind == EventKind::ReasonList ||
           kind == EventKind::FullText || kind == EventKind::Link;
}

Lineage::Lineage(const LabelLog& log, std::vector<std::uint64_t> ids)
    : m_log(log)
    , m_ids(std::move(ids))
    , m_made(m_ids.begin(), m_ids.end())
{
    findStanding();
    for (const std::size_t position : m_standing) {
        const Event& event = log.events()[position];
        if (const std::optional<Subject> subject = subjectOf(event))
            m_traces[*subject].last = position;
        if (event.kind == EventKind::Merge)
            hear(event.text);
    }
    for (auto& [subject, trace] : m_traces) {
        std::ranges::sort(trace.seen);
        trace.seen.erase(std::unique(trace.seen.begin(), trace.seen.end()), trace.seen.end());
    }
}

void Lineage::hear(const std::string& news)
{
    std::istringstream lines(news);
    lines.imbue(std::locale::classic());
    std::uint64_t id = 0;
    std::string kind;
    for (ItemId item = 0; lines >> std::hex >> id >> kind >> std::dec >> item;) {
        m_heard.insert(id);
        if (kind != "-" && item >= 0 && std::size_t(item) < m_log.labels().items().count())
            m_traces[{eventKindNamed(kind), item}].seen.push_back(id);
    }
}

void Lineage::findStanding()
{
    using Action = std::pair<std::size_t, std::size_t>;
    std::vector<Action> done;
    std::vector<Action> undone;
    const std::vector<Event>& events = m_log.events();
    for (std::size_t position = 0; position < events.size(); ++position) {
        const EventKind kind = events[position].kind;
        if (const std::optional<Subject> subject = subjectOf(events[position]);
            subject && events[position].origin == 0 && events[position].reason != Reason::Given)
            m_traces[*subject].seen.push_back(m_ids[position]);
        if (kind == EventKind::Retract || kind == EventKind::Restore) {
            std::vector<Action>& from = kind == EventKind::Retract ? done : undone;
            if (from.empty())
                continue;
            for (std::size_t at = from.back().first; at < from.back().second; ++at) {
                if (const std::optional<Subject> subject = subjectOf(events[at])) {
                    m_traces[*subject].undo = position;
                    m_traces[*subject].seen.push_back(m_ids[position]);
                }
            }
            (kind == EventKind::Retract ? undone : done).push_back(from.back());
            from.pop_back();
        } else if (events[position].continues && !done.empty() && done.back().second == position) {
            ++done.back().second;
        } else if (kind != EventKind::Restart) {
            done.emplace_back(position, position + 1);
            undone.clear();
        }
    }
    for (const auto& [first, end] : done) {
        for (std::size_t position = first; position < end; ++position)
            m_standing.push_back(position);
    }
}

Event Lineage::identified(std::size_t position) const
{
    Event event = m_log.events()[position];
    // A label that came with the data is the same in every copy, so it goes by its item.
    if (event.origin == 0)
        event.origin = event.kind == EventKind::Label && event.reason == Reason::Given
                           ? std::uint64_t(event.item) + 1
                           : m_ids[position];
    return event;
}

bool Lineage::hasSeen(std::uint64_t id) const
{
    return id <= knownToAll || made(id) || m_heard.contains(id);
}

std::string Lineage::newsFor(const Lineage& other) const
{
    std::string text;
    std::unordered_set<std::uint64_t> told;
    for (const Subject& subject : changesFor(other)) {
        for (const std::uint64_t id : seenOf(subject)) {
            if (std::ranges::binary_search(other.seenOf(subject), id))
                continue;
            text += fmt::format("{:x} {} {}\n", id, eventKindName(subject.first), subject.second);
            told.insert(id);
        }
    }
    for (const auto* ids : {&m_made, &m_heard}) {
        for (const std::uint64_t id : *ids) {
            if (!other.hasSeen(id) && !told.contains(id))
                text += fmt::format("{:x} - 0\n", id);
        }
    }
    return text;
}

std::span<const std::uint64_t> Lineage::seenOf(Subject subject) const
{
    const auto found = m_traces.find(subject);
    return found == m_traces.end() ? std::span<const std::uint64_t>() : found->second.seen;
}

bool Lineage::isUpToDate(Subject subject, const Lineage& other) const
{
    return std::ranges::includes(seenOf(subject), other.seenOf(subject));
}

Lineage::Version Lineage::versionOf(Subject subject) const
{
    Version version;
    const auto found = m_traces.find(subject);
    if (found == m_traces.end())
        return version;
    const auto& [last, undo, seen] = found->second;
    if (undo > last)
        version.undo = m_ids[*undo];
    if (last) {
        const std::vector<Event>& events = m_log.events();
        std::size_t first = *last;
        while (isSharedEntry(subject.first) && first > 0 && events[first].origin != 0 &&
               subjectOf(events[first - 1]) == subject)
            --first;
        for (std::size_t at = first; at <= *last; ++at)
            version.events.push_back(identified(at));
        for (std::size_t at = *last + 1; at < m_ids.size() && m_log.events()[at].kind == EventKind::Vote;
             ++at)
            version.events.push_back(identified(at));
    }
    return version;
}

bool Lineage::knows(const Version& version) const
{
    return hasSeen(version.undo) &&
           std::ranges::all_of(version.events, [&](const Event& event) { return hasSeen(event.origin); });
}

std::vector<Subject> Lineage::changesFor(const Lineage& other) const
{
    std::vector<Subject> subjects;
    for (const auto& [subject, trace] : m_traces) {
        if (!classProperty(subject.first) && !other.isUpToDate(subject, *this))
            subjects.push_back(subject);
    }
    return subjects;
}

std::vector<Event> joinVersions(const Lineage& ours, const Lineage& theirs, Subject subject)
{
    const Lineage::Version our = ours.versionOf(subject);
    const Lineage::Version their = theirs.versionOf(subject);
    if (ours.isUpToDate(subject, theirs))
        return our.events;
    if (theirs.isUpToDate(subject, ours))
        return their.events;
    const auto holds = [](const Lineage::Version& version, const Event& event) {
        return std::ranges::count(version.events, event.origin, &Event::origin) > 0;
    };
    std::vector<Event> joined;
    for (const Event& event : our.events) {
        if (!theirs.hasSeen(event.origin) || holds(their, event))
            joined.push_back(event);
    }
    for (const Event& event : their.events) {
        if (!ours.hasSeen(event.origin))
            joined.push_back(event);
    }
    const auto isBlank = [](const Event& event) {
        return event.kind == EventKind::Skip || event.kind == EventKind::Clear ||
               (isSharedEntry(event.kind) && isBlankEntry(event));
    };
    if (!std::ranges::all_of(joined, isBlank))
        return joined;

    // Nothing is new. What a side has gone back to, by undo or redo, is not lost.
    const bool weWentBack = !theirs.hasSeen(our.undo);
    const bool theyWentBack = !ours.hasSeen(their.undo);
    const bool isTied = !weWentBack && !theyWentBack && !std::ranges::all_of(our.events, isBlank) &&
                        !std::ranges::all_of(their.events, isBlank);
    if (weWentBack || isTied)
        joined.insert(joined.end(), our.events.begin(), our.events.end());
    if (theyWentBack || isTied)
        joined.insert(joined.end(), their.events.begin(), their.events.end());
    return joined;
}

} // namespace plateau
