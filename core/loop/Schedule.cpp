#include "core/loop/Schedule.h"
#include "core/goals/Goal.h"
#include "core/task/TaskTraits.h"

#include <algorithm>
#include <cmath>
#include <unordered_set>

namespace plateau {

std::size_t labelsBetweenRounds(const Settings& settings, std::size_t labels)
{
    const double growth = goalNamed(settings.goal).growthBetweenRounds * double(labels);
    return std::max(settings.batch, std::size_t(std::ceil(growth - 1e-9)));
}

std::size_t rankingLength(const Settings& settings, std::size_t labels)
{
    return std::max<std::size_t>(200, 4 * labelsBetweenRounds(settings, labels));
}

std::optional<Revision> nextRound(const LabelLog& log, const DueRound& last, const Settings& settings)
{
    const std::size_t batch = labelsBetweenRounds(settings, last.labels);
    const std::size_t ranked = rankingLength(settings, last.labels);
    const bool hasBudget = last.labeled < settings.budget && std::ranges::count(settings.rules, "budget") > 0;
    std::size_t examples = 0;
    std::size_t labeled = last.labeled;
    std::size_t setAside = 0;
    bool urgent = false;
    for (Revision seen = std::max(last.revision + 1, log.featuresSince()); seen <= log.revision(); ++seen) {
        const Effect effect = log.effects()[seen - 1];
        examples += effect == Effect::Example ? 1 : 0;
        labeled += log.events()[seen - 1].kind == EventKind::Label ? 1 : 0;
        setAside += effect == Effect::SetAside ? 1 : 0;
        urgent = urgent || effect >= Effect::Upset || (hasBudget && labeled >= settings.budget);
        const bool endsAction = seen == log.revision() || !log.events()[seen].continues;
        if (endsAction && (urgent || examples >= batch || 2 * setAside >= ranked))
            return seen;
    }
    return std::nullopt;
}

std::optional<Revision> nextRound(const LoopState& state)
{
    const LabelLog& log = state.log;
    if (!state.history.empty()) {
        const RoundSummary& last = state.history.back();
        return nextRound(log, {last.revision, last.labels, last.labeled}, state.settings);
    }
    const auto isOwn = [](const Event& event) { return event.reason != Reason::Given; };
    const auto imported = Revision(std::ranges::find_if(log.events(), isOwn) - log.events().begin());
    return imported >= log.featuresSince() ? imported : nextRound(log, {}, state.settings);
}

std::vector<DueRound> dueRounds(const LoopState& state)
{
    std::vector<DueRound> rounds;
    std::optional<LabelLog> past;
    std::optional<std::size_t> before;
    if (!state.history.empty())
        before = state.history.back().labels;
    for (auto due = nextRound(state); due; due = nextRound(state.log, rounds.back(), state.settings)) {
        const Labels& labels = logAt(state.log, *due, past).labels();
        const std::size_t examples = labels.exampleCount();
        const auto checks = std::size_t(std::ranges::count_if(labels.marks(), &Mark::checks));
        while (!rounds.empty() && rounds.back().labels >= examples)
            rounds.pop_back();
        rounds.push_back({*due, examples, examples + checks, before && *before >= examples});
        before = examples;
    }
    return rounds;
}

const LabelLog& logAt(const LabelLog& log, Revision revision, std::optional<LabelLog>& past)
{
    if (revision == log.revision())
        return log; // NOLINT(bugprone-return-const-ref-from-parameter): the caller keeps it.
    if (!past)
        past = log.prefix(revision);
    while (past->revision() < revision)
        past->replay(log.events()[past->revision()]);
    return *past;
}

Examples trainingExamples(const Labels& labels, Task task, bool withChecks)
{
    std::vector<const Mark*> marks;
    for (const Mark& mark : labels.marks()) {
        if (mark.trains() || (withChecks && mark.checks()))
            marks.push_back(&mark);
    }
    std::ranges::sort(marks, {}, &Mark::event);
    Examples examples{.classCount = labels.classes().size()};
    const TaskTraits& traits = traitsOf(task);
    for (const Mark* mark : marks)
        traits.addExample(examples, mark->item, *mark, labels);
    return examples;
}

std::vector<bool> givenOutOfTurn(const LabelLog& log, const Examples& examples,
                                 std::span<const RoundSummary> history)
{
    if (std::ranges::count(log.labels().marks(), Reason::Chosen, &Mark::reason) == 0)
        return {};
    std::vector<bool> wasAsked(log.labels().items().count());
    std::unordered_set<ItemId> ranked;
    for (Revision at = 0; at < log.revision(); ++at) {
        for (; !history.empty() && history.front().revision <= at; history = history.subspan(1))
            ranked = {history.front().nextItems.begin(), history.front().nextItems.end()};
        const Event& event = log.events()[at];
        // Answers may come faster than the rounds, which then had not yet asked what they were due to ask.
        const bool standsAlone =
            !event.continues && (at + 1 == log.revision() || !log.events()[at + 1].continues);
        if (event.kind == EventKind::Label &&
            (event.reason != Reason::Chosen || (standsAlone && ranked.contains(event.item))))
            wasAsked[event.item] = true;
    }
    std::vector<bool> chosen(examples.size());
    for (std::size_t at = 0; at < chosen.size(); ++at)
        chosen[at] = !wasAsked[examples.items[at]];
    if (std::ranges::count(chosen, true) == 0)
        chosen.clear();
    return chosen;
}

std::vector<ItemId> poolItems(const Labels& labels)
{
    std::vector<ItemId> pool;
    pool.reserve(labels.poolSize());
    for (ItemId item = 0; item < ItemId(labels.items().count()); ++item) {
        if (labels.inPool(item))
            pool.push_back(item);
    }
    return pool;
}

} // namespace plateau
