#include "core/loop/LoopState.h"

#include "core/base/Error.h"
#include "core/goals/Claim.h"
#include "core/goals/Goal.h"
#include "core/loop/Agreement.h"
#include "core/loop/Guessing.h"
#include "core/loop/History.h"
#include "core/loop/Queue.h"
#include "core/loop/Rest.h"
#include "core/loop/Round.h"

#include <algorithm>

namespace plateau {

namespace {

std::vector<Question> agendaOf(const LoopState& state)
{
    const Goal& goal = goalNamed(state.settings.goal);
    return goal.agenda ? goal.agenda(state) : state.ranking;
}

/// The question that an action answered, if it was about one item.
std::optional<Question> answeredBy(std::span<const Event> action)
{
    std::optional<Question> answered;
    for (const Event& event : action) {
        if (event.kind == EventKind::Merge || event.kind == EventKind::AddItems ||
            event.kind == EventKind::MergeClass || event.kind == EventKind::RemoveClass ||
            (event.marksItem() && answered && answered->item != event.item))
            return std::nullopt;
        if (event.marksItem())
            answered = Question{event.item, event.reason};
    }
    return answered;
}

Reason reasonFor(const LoopState& state, ItemId item)
{
    const Labels& labels = state.log.labels();
    // A correction must not move an item between the labels that train and those that measure.
    const Mark mark = labels.sharedMark(item);
    if (mark.reason == Reason::Check)
        return Reason::Check;
    if (mark.state == Mark::State::Labeled || mark.state == Mark::State::Conflict)
        return Reason::Chosen;
    const ItemId original = labels.items().originals[item];
    if (state.shown && labels.items().originals[state.shown->item] == original)
        return state.shown->reason;
    const Settings& settings = state.settings;
    const std::span<const ItemId> reserve = labels.items().reserve;
    const auto due = reserve.first(std::min(reserve.size(), std::max(settings.checks, settings.checksNow)));
    if (goalNamed(settings.goal).asksChecks && std::ranges::find(due, original) != due.end())
        return Reason::Check;
    // The other goals' agendas reread the whole log, which is too slow for each item of a large edit.
    const bool isOfModel = goalNamed(settings.goal).judgesModel();
    const std::vector<Question> agenda = isOfModel ? agendaOf(state) : state.ranking;
    const auto ranked = std::ranges::find(agenda, original, &Question::item);
    // A search counts an answer that came early only once its turn has come; see readingOf().
    return ranked == agenda.end() || ranked->reason == Reason::Likely ? Reason::Chosen : ranked->reason;
}

/// Whether the goal's claim is about a model whose classes, settings or data have changed since the last
/// round.
bool isOutdated(const LoopState& state)
{
    return goalNamed(state.settings.goal).judgesModel() && !state.history.empty() &&
           state.history.back().basis < state.log.basis();
}

/// A goal's claim is withdrawn at once by a change that no round has seen yet. A learning curve stays.
std::span<const RoundSummary> standingRounds(const LoopState& state)
{
    const bool hasClaim = goalNamed(state.settings.goal).defaultTarget > 0;
    return isOutdated(state) && hasClaim ? std::span<const RoundSummary>() : state.history;
}

/// Until a round has seen a change, what the rounds before it advise is about something else.
Advice standingAdvice(const LoopState& state, const Advice& advice)
{
    if (!isOutdated(state) || standingRounds(state).empty() || advice.kind == Advice::Kind::Finished)
        return advice;
    return {.kind = advice.advisesStop() ? Advice::Kind::KeepGoing : advice.kind,
            .rule = advice.rule,
            .missingClasses = advice.missingClasses};
}

} // namespace

void takeRound(LoopState& state, const Round& round)
{
    appendRound(state.history, round.summary);
    state.ranking = round.ranking;
    state.warmStart = round.warmStart;
}

std::optional<Question> firstInQueue(const LoopState& state)
{
    const std::vector<Question> questions =
        nextQuestions(state.log.labels(), agendaOf(state), state.settings, 1);
    return questions.empty() ? std::nullopt : std::optional(questions.front());
}

std::vector<Question> upcomingQuestions(const LoopState& state, std::size_t count)
{
    if (count == 1 && state.shown)
        return {*state.shown};
    return nextQuestions(state.log.labels(), agendaOf(state), state.settings, count, state.shown);
}

std::optional<Question> questionAfter(const LoopState& state, Revision before)
{
    const LabelLog& log = state.log;
    const Labels& labels = log.labels();
    // After an undo this is the item just taken back; after a redo, the one that followed it the first time.
    if (const std::optional<Question> again = answeredBy(log.redoable()))
        return again;
    if (!state.shown || !labels.isPresent(state.shown->item))
        return firstInQueue(state);
    std::span<const Event> action = std::span(log.events()).subspan(before);
    const bool isUndo = action.front().kind == EventKind::Retract;
    if (isUndo)
        action = log.redoable();
    else if (action.front().kind == EventKind::Restore)
        action = log.undoable();
    const std::vector<ItemId>& originals = labels.items().originals;
    const bool waits = labels.markOf(state.shown->item).waits();
    const bool movesOn = std::ranges::any_of(action, [&](const Event& event) {
        return event.marksItem() &&
               (!waits || (!isUndo && originals[event.item] == originals[state.shown->item]));
    });
    return movesOn ? firstInQueue(state) : state.shown;
}

Event markEvent(const LoopState& state, EventKind kind, ItemId item)
{
    return {.kind = kind, .item = item, .reason = reasonFor(state, item)};
}

Event labelEvent(const LoopState& state, ItemId item, const Label& label, const ClassSet& unknown)
{
    if (const std::string objection = traitsOf(state.settings.task).objection(state.log.labels(), label);
        !objection.empty())
        throw Error("{}", objection);
    return withAnswer(markEvent(state, EventKind::Label, item), label, unknown);
}

bool canPutOff(const Labels& labels, ItemId item)
{
    const Mark::State state = labels.markOf(item).state;
    return state != Mark::State::Labeled && state != Mark::State::Conflict;
}

Status statusOf(const LoopState& state)
{
    Status status = assess(state.log.labels(), standingRounds(state), state.settings, state.testLabels);
    status.advice = standingAdvice(state, status.advice);
    if (!status.rest && !isOutdated(state))
        status.rest = scoreOfRest(state.log.labels(), state.history, status);
    if (status.advice.kind == Advice::Kind::Stop && goalNamed(state.settings.goal).asksChecks)
        status.narrowing = narrowingOf(state.log.labels(), state.history, state.settings, status);
    if (state.guesses)
        status.guesses = scoreOfGuesses(state);
    status.changes = basisChanges(state.log, state.history);
    status.secondsPerLabel = labelingPace(state.log);
    compareAnnotators(state, status);
    explainSetback(state, status);
    return status;
}

Advice adviceOf(const LoopState& state)
{
    Status status{.task = state.settings.task, .counts = countLabels(state.log.labels())};
    goalNamed(state.settings.goal).assess(state.log.labels(), standingRounds(state), state.settings, status);
    return standingAdvice(state, status.advice);
}

} // namespace plateau
