#include "core/project/team/Blinding.h"

#include "core/labels/Decisions.h"
#include "core/project/file/Store.h"

#include <algorithm>
#include <cstdlib>
#include <set>
#include <sstream>
#include <unordered_set>
#include <utility>

namespace plateau {
namespace {

/// By position in the log. An undo or a redo goes with the action that it is about.
std::vector<bool> eventsToHide(const LabelLog& log, const std::string& annotator)
{
    // A record is decided on twice: when it is screened, and by its full text.
    using Decided = std::pair<ItemId, bool>;
    const auto decidedBy = [&](const Event& event) {
        return Decided(log.labels().items().originals[event.item], event.kind == EventKind::FullText);
    };
    const auto isOpinion = [](const Event& event) {
        return event.item >= 0 && !event.regroups() && event.kind != EventKind::Link &&
               event.kind != EventKind::Pdf;
    };
    const std::vector<Event>& events = log.events();
    std::set<Decided> hidden;
    for (const Event& event : events) {
        if (isOpinion(event) && event.annotator != annotator)
            hidden.insert(decidedBy(event));
    }
    for (const std::size_t position : standingEvents(log)) {
        const Event& event = events[position];
        const bool decides = event.kind == EventKind::Label || event.kind == EventKind::Vote ||
                             event.kind == EventKind::Exclude || event.kind == EventKind::FullText;
        if (decides && (event.annotator == annotator || event.reason == Reason::Given))
            hidden.erase(decidedBy(event));
    }

    std::vector<bool> hides(events.size());
    std::vector<bool> done; // For each action, whether all of it is hidden.
    std::vector<bool> undone;
    for (std::size_t position = 0; position < events.size() && !hidden.empty(); ++position) {
        const Event& event = events[position];
        if (event.kind == EventKind::Retract || event.kind == EventKind::Restore) {
            std::vector<bool>& from = event.kind == EventKind::Retract ? done : undone;
            hides[position] = from.empty() || from.back();
            if (!from.empty()) {
                (event.kind == EventKind::Retract ? undone : done).push_back(from.back());
                from.pop_back();
            }
        } else if (event.kind != EventKind::Restart) {
            hides[position] =
                event.kind == EventKind::Reading || (isOpinion(event) && hidden.contains(decidedBy(event)));
            if (!event.continues || done.empty())
                done.push_back(true);
            done.back() = done.back() && hides[position];
            undone.clear();
        }
    }
    return hides;
}

/// The text of a Merge event, without the lines that say that those events were seen.
std::string withoutNewsOf(const std::string& news, const std::unordered_set<std::uint64_t>& ids)
{
    std::string kept;
    std::istringstream lines(news);
    for (std::string line; std::getline(lines, line);) {
        if (!ids.contains(std::strtoull(line.c_str(), nullptr, 16)))
            kept += line + '\n';
    }
    return kept;
}

} // namespace

void blindCopy(Database& copy, const std::string& annotator)
{
    const LabelLog log = readSnapshot(copy).log;
    const std::vector<bool> hides = eventsToHide(log, annotator);
    if (std::ranges::count(hides, true) == 0)
        return;
    const std::vector<std::uint64_t> ids = readEventIds(copy, log.revision());
    std::unordered_set<std::uint64_t> hiddenIds;
    for (std::size_t position = 0; position < hides.size(); ++position) {
        if (hides[position])
            hiddenIds.insert({ids[position], log.events()[position].origin});
    }

    Statement remove(copy, "DELETE FROM events WHERE position = ?");
    Statement move(copy,
                   "UPDATE events SET position = ?, continues = ?, text = ?, reason = ? WHERE position = ?");
    std::size_t kept = 0;
    bool isBegun = false; // Whether an event of this action was kept.
    for (std::size_t position = 0; position < hides.size(); ++position) {
        const Event& event = log.events()[position];
        isBegun = isBegun && event.continues;
        if (hides[position]) {
            remove.run(position);
            continue;
        }
        // What is left of another's reading has gaps, and so is no evidence.
        const bool isRemnant = event.reason == Reason::Likely && event.annotator != annotator;
        move.run(kept++, int(std::exchange(isBegun, true)),
                 event.kind == EventKind::Merge ? withoutNewsOf(event.text, hiddenIds) : event.text,
                 reasonName(isRemnant ? Reason::Chosen : event.reason), position);
    }
    replaceHistory(copy, {});
    writeRanking(copy, {}, {});
}

} // namespace plateau
