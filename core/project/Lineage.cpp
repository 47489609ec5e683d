#include "core/project/Lineage.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace plateau {
namespace {

constexpr std::size_t idDigits = 16;

/// A label that came with the data is the same in every copy, so it goes by its item, below all random ids.
constexpr std::uint64_t lastGivenId = std::uint64_t(1) << 32;

std::optional<Subject> subjectOf(const Event& event)
{
    if (event.marksItem())
        return Subject{EventKind::Label, event.item};
    if (event.kind == EventKind::Note || event.kind == EventKind::Flag)
        return Subject{event.kind, event.item};
    if (event.kind == EventKind::Guidelines)
        return Subject{event.kind, 0};
    if (event.kind == EventKind::RenameClass || event.kind == EventKind::ClassColour ||
        event.kind == EventKind::ClassKey)
        return Subject{event.kind, ClassId(event.target)};
    return std::nullopt;
}

} // namespace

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
        for (std::size_t at = 0; event.kind == EventKind::Merge && at + idDigits <= event.text.size();
             at += idDigits) {
            std::uint64_t id = 0;
            std::from_chars(event.text.data() + at, event.text.data() + at + idDigits, id, 16);
            m_heard.insert(id);
        }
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
        if (kind == EventKind::Retract || kind == EventKind::Restore) {
            std::vector<Action>& from = kind == EventKind::Retract ? done : undone;
            if (from.empty())
                continue;
            for (std::size_t at = from.back().first; at < from.back().second; ++at) {
                if (const std::optional<Subject> subject = subjectOf(events[at]))
                    m_traces[*subject].undo = position;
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
    if (event.origin == 0)
        event.origin = event.kind == EventKind::Label && event.reason == Reason::Given
                           ? std::uint64_t(event.item) + 1
                           : m_ids[position];
    return event;
}

bool Lineage::hasSeen(std::uint64_t id) const
{
    return id <= lastGivenId || made(id) || m_heard.contains(id);
}

std::string Lineage::newsFor(const Lineage& other) const
{
    std::string text;
    for (const auto* ids : {&m_made, &m_heard}) {
        for (const std::uint64_t id : *ids) {
            if (!other.hasSeen(id))
                text += fmt::format("{:0{}x}", id, idDigits);
        }
    }
    return text;
}

Lineage::Version Lineage::versionOf(Subject subject) const
{
    Version version;
    const auto found = m_traces.find(subject);
    if (found == m_traces.end())
        return version;
    const auto& [last, undo] = found->second;
    if (undo > last)
        version.undo = m_ids[*undo];
    if (last) {
        version.events.push_back(identified(*last));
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
        if (!other.knows(versionOf(subject)))
            subjects.push_back(subject);
    }
    return subjects;
}

std::vector<Event> joinVersions(const Lineage& ours, const Lineage::Version& our, const Lineage& theirs,
                                const Lineage::Version& their)
{
    if (ours.knows(their))
        return our.events;
    if (theirs.knows(our))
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
    // Each side has gone back, by undo, to something that the other had left behind. Neither is lost.
    if (joined.empty()) {
        joined = our.events;
        joined.insert(joined.end(), their.events.begin(), their.events.end());
    }
    return joined;
}

} // namespace plateau
