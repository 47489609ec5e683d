#include "core/labels/Decisions.h"

#include <algorithm>
#include <set>

namespace plateau {
namespace {

class DecisionGatherer
{
public:
    explicit DecisionGatherer(const LabelLog& log)
        : m_events(log.events())
        , m_labels(log.labels())
    {
        for (std::size_t at = 1; at < m_events.size(); ++at) {
            if (isVote(at) && m_events[at].annotator == m_events[at - 1].annotator)
                m_sharedNames.insert(m_events[at].annotator);
        }
    }

    void take(std::size_t position)
    {
        const Event& event = m_events[position];
        if ((!event.marksItem() && !isVote(position)) || event.reason == Reason::Given ||
            !m_labels.isPresent(event.item))
            return;
        const ItemId item = m_labels.items().originals[event.item];
        std::vector<Decision>& said = m_found.byItem[item];
        const bool isIndependent = isVote(position) || isVote(position + 1);
        const std::size_t person = personAt(position);
        if (!isIndependent && std::ranges::any_of(said, &Decision::isIndependent)) {
            m_settlers.emplace(item, person);
            return;
        }
        if (event.kind == EventKind::Clear)
            said.clear();
        const auto own = std::ranges::find(said, person, &Decision::person);
        if (m_settlers.contains({item, person}) || (own != said.end() && own->isIndependent))
            return;
        const std::size_t first = own == said.end() ? position : own->event;
        if (own != said.end())
            said.erase(own);
        if (event.kind != EventKind::Label && !isVote(position))
            return;
        if (std::optional<Label> label = m_labels.today(m_labels.answerOf(event)))
            said.push_back({person, std::move(*label), first, isIndependent});
    }

    Decisions finish()
    {
        std::erase_if(m_found.byItem, [](const auto& entry) { return entry.second.empty(); });
        std::map<std::size_t, std::size_t> numbers;
        for (const auto& [item, said] : m_found.byItem) {
            for (const Decision& decision : said)
                numbers.try_emplace(decision.person);
        }
        for (auto& [person, number] : numbers) {
            number = m_found.people.size();
            m_found.people.push_back(m_names[person]);
        }
        for (auto& [item, said] : m_found.byItem) {
            for (Decision& decision : said)
                decision.person = numbers[decision.person];
            std::ranges::sort(said, {}, &Decision::person);
        }
        return std::move(m_found);
    }

private:
    [[nodiscard]] bool isVote(std::size_t position) const
    {
        return position < m_events.size() && m_events[position].kind == EventKind::Vote;
    }

    std::size_t personAt(std::size_t position)
    {
        const Event& event = m_events[position];
        // A merge repeats our own answer, with an origin, before the other copy's vote.
        const bool isOtherCopy = isVote(position) || (event.origin != 0 && !isVote(position + 1));
        const std::string name =
            event.annotator + (isOtherCopy && m_sharedNames.contains(event.annotator) ? " (2)" : "");
        const auto person = std::size_t(std::ranges::find(m_names, name) - m_names.begin());
        if (person == m_names.size())
            m_names.push_back(name);
        return person;
    }

    const std::vector<Event>& m_events;
    const Labels& m_labels;
    std::set<std::string> m_sharedNames;
    std::vector<std::string> m_names;
    std::set<std::pair<ItemId, std::size_t>> m_settlers; ///< Who marked an item after seeing others' answers.
    Decisions m_found;
};

} // namespace

std::vector<std::size_t> standingEvents(const LabelLog& log)
{
    using Action = std::pair<std::size_t, std::size_t>;
    std::vector<Action> done;
    std::vector<Action> undone;
    for (std::size_t position = 0; position < log.revision(); ++position) {
        const Event& event = log.events()[position];
        if (event.kind == EventKind::Retract || event.kind == EventKind::Restore) {
            std::vector<Action>& from = event.kind == EventKind::Retract ? done : undone;
            if (!from.empty()) {
                (event.kind == EventKind::Retract ? undone : done).push_back(from.back());
                from.pop_back();
            }
        } else if (event.continues && !done.empty() && done.back().second == position) {
            ++done.back().second;
        } else if (event.kind != EventKind::Restart) {
            done.emplace_back(position, position + 1);
            undone.clear();
        }
    }
    std::vector<std::size_t> positions;
    for (const auto& [first, end] : done) {
        for (std::size_t position = first; position < end; ++position)
            positions.push_back(position);
    }
    return positions;
}

Decisions decisionsOf(const LabelLog& log)
{
    DecisionGatherer gatherer(log);
    for (const std::size_t position : standingEvents(log))
        gatherer.take(position);
    return gatherer.finish();
}

} // namespace plateau
