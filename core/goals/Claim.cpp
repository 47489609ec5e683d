#include "core/goals/Claim.h"

#include "core/goals/Goal.h"
#include "core/loop/History.h"

#include <algorithm>

namespace plateau {
namespace {

/// Whether a change of basis cost much. Classes that are added with the first labels are not worth a word.
/// The round that advised the stop may be gone, as the first round after the change takes its place.
bool hadComeFar(const LoopState& state)
{
    constexpr double halfway = 0.5;
    const std::span<const RoundSummary> history = state.history;
    for (std::size_t at = 0; at < history.size() && history[at].basis < state.log.basis(); ++at) {
        const bool endsBasis = at + 1 == history.size() || history[at + 1].basis != history[at].basis;
        if (history[at].audit ||
            (endsBasis && advise(history.first(at + 1), state.settings).progress >= halfway))
            return true;
    }
    return false;
}

Setback causeOfBasis(const LabelLog& log)
{
    return impactsOf(log.events()[log.basis() - 1]).cause;
}

} // namespace

void explainSetback(const LoopState& state, Status& status)
{
    const Goal& goal = goalNamed(state.settings.goal);
    if (status.advice.advisesStop())
        status.setback = Setback::None;
    else if (status.setback == Setback::None && goal.judgesModel() && hadComeFar(state))
        status.setback = causeOfBasis(state.log);
    if (status.setback != Setback::None)
        status.answersToRegain = goal.answersToRegain(state, status);
}

bool putsClaimAtRisk(std::span<const Event> action, const Settings& settings)
{
    const auto impact = goalNamed(settings.goal).impact;
    return std::ranges::any_of(action, [&](const Event& event) {
        const bool isUndoOrRedo = event.kind == EventKind::Retract || event.kind == EventKind::Restore;
        const bool isOneAnswer = event.item >= 0 && event.item == action.front().item;
        return impactsOf(event).*impact != Impact::Keeps && !isUndoOrRedo && !isOneAnswer;
    });
}

std::optional<ClaimLoss> claimLoss(const LoopState& before, const LoopState& after)
{
    if (adviceOf(before).kind != Advice::Kind::Stop || adviceOf(after).advisesStop())
        return std::nullopt;
    const Goal& goal = goalNamed(after.settings.goal);
    ClaimLoss loss{statusOf(before), statusOf(after)};
    Setback& setback = loss.after.setback;
    if (after.log.labels().items().share.parts > before.log.labels().items().share.parts)
        setback = Setback::Divided;
    else if (goal.impact != &Impacts::recall && after.log.basis() > before.log.basis())
        setback = causeOfBasis(after.log);
    else if (setback == Setback::None)
        setback = Setback::Corrections;
    const auto voids = [&](const Event& event) { return impactsOf(event).*goal.impact == Impact::Voids; };
    loss.outlastsUndo =
        setback == Setback::WiderClass ||
        std::ranges::any_of(std::span(after.log.events()).subspan(before.log.revision()), voids);
    loss.after.answersToRegain = goal.answersToRegain(after, loss.after);
    return loss;
}

} // namespace plateau
