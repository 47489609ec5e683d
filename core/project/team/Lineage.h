#pragma once

#include "core/labels/LabelLog.h"

#include <map>
#include <unordered_set>

namespace plateau {

/// Something that two copies of a project can set differently: an item's mark (EventKind::Label), its note or
/// flag, an entry, the guidelines, or a class's name, colour or key. The number is the item, the class or 0.
using Subject = std::pair<EventKind, std::int32_t>;

/// Whether it is a kind of Labels::entryOf() that copies pass on. A Pdf is a file on one computer.
[[nodiscard]] bool isSharedEntry(EventKind kind);

/// One copy's log, with what a merge must know of it: which events stand, and which of other copies it has
/// seen.
class Lineage
{
public:
    /// The origin of what a merge writes on nobody's behalf. Every copy has seen it, and all ids below it.
    static constexpr std::uint64_t knownToAll = std::uint64_t(1) << 32;

    /// @param ids from readEventIds(). The log must outlive this.
    Lineage(const LabelLog& log, std::vector<std::uint64_t> ids);

    [[nodiscard]] const LabelLog& log() const { return m_log; }
    /// The positions of the events that are not undone, ascending.
    [[nodiscard]] const std::vector<std::size_t>& standing() const { return m_standing; }
    /// The event at `position`, with its identity across all copies as its `origin`.
    [[nodiscard]] Event identified(std::size_t position) const;

    /// Whether that event was made in this copy, or before it was copied.
    [[nodiscard]] bool made(std::uint64_t id) const { return m_made.contains(id); }
    /// Whether it made the event, or took it into account in a merge that stands.
    [[nodiscard]] bool hasSeen(std::uint64_t id) const;
    /// The text for a Merge event of `other`: what this copy has seen and that one has not.
    [[nodiscard]] std::string newsFor(const Lineage& other) const;

    /// How a subject came to be as it is.
    struct Version
    {
        std::vector<Event> events; ///< The last that stands, identified, and those that stand beside it.
        std::uint64_t undo = 0;    ///< The undo or redo that came after that, if any.
    };

    [[nodiscard]] Version versionOf(Subject subject) const;
    /// Whether it has seen all that led to the version.
    [[nodiscard]] bool knows(const Version& version) const;
    /// Whether it has seen every event about the subject that `other` has. Not for classes, whose numbers
    /// differ between copies.
    [[nodiscard]] bool isUpToDate(Subject subject, const Lineage& other) const;
    /// The subjects, other than classes, on which `other` is not up to date, in order.
    [[nodiscard]] std::vector<Subject> changesFor(const Lineage& other) const;

private:
    struct Trace
    {
        std::optional<std::size_t> last; ///< A position in the log, as is `undo`.
        std::optional<std::size_t> undo;
        std::vector<std::uint64_t> seen; ///< All events about it, made or heard of, standing or not; sorted.
    };

    void findStanding();
    void hear(const std::string& news);
    [[nodiscard]] std::span<const std::uint64_t> seenOf(Subject subject) const;

    const LabelLog& m_log;
    std::vector<std::uint64_t> m_ids;
    std::vector<std::size_t> m_standing;
    std::unordered_set<std::uint64_t> m_made;
    std::unordered_set<std::uint64_t> m_heard;
    std::map<Subject, Trace> m_traces;
};

/// The events that stand once two versions of a subject are joined: a version replaces those that its copy
/// had seen, and what the copies did independently stands side by side, ours first.
[[nodiscard]] std::vector<Event> joinVersions(const Lineage& ours, const Lineage& theirs, Subject subject);

} // namespace plateau
