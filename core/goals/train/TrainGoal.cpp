#include "core/goals/Goal.h"
#include "core/loop/History.h"
#include "core/loop/LoopState.h"
#include "core/loop/RoundSteps.h"
#include "core/loop/RunRound.h"

#include <array>
#include <cmath>

namespace plateau {
namespace {

void assessTraining(const Labels& labels, std::span<const RoundSummary> history, const Settings& settings,
                    Status& status)
{
    const std::size_t overtaken = overtakenRounds(labels, history);
    Advice& advice = status.advice = advise(history.subspan(overtaken), settings);
    if (overtaken > 0 && history[overtaken - 1].basis == history.back().basis)
        status.setback = Setback::Corrections;
    for (const LabelClass& labelClass : labels.classes()) {
        if (labels.examplesOf(labelClass.id) == 0)
            advice.missingClasses.push_back(labelClass.name);
    }
    if (auto& more = advice.labelsToGo) {
        // One question in five is a check item, while any is due.
        const std::size_t checks = std::min(settings.checks, labels.items().reserve.size());
        for (std::size_t* count : {&more->low, &more->high}) {
            const std::size_t due =
                advice.rule == "budget" ? 0 : checks - std::min(checks, status.counts.checks);
            *count = std::min(*count + std::min(due, *count / 4), status.counts.left);
        }
    }
    // The rounds may lag behind the labels, so the labels have the last word.
    if (status.counts.left == 0) {
        advice.kind = Advice::Kind::Finished;
        advice.progress = 1;
    } else if (!advice.missingClasses.empty()) {
        const bool hasTwo = labels.classes().size() - advice.missingClasses.size() >= 2;
        advice.kind = hasTwo ? Advice::Kind::MissingClass : Advice::Kind::Starting;
        advice.stopAt.reset();
        advice.progress = 0;
    } else if (advice.kind == Advice::Kind::MissingClass) {
        advice.kind = Advice::Kind::KeepGoing;
    }
    if (advice.kind != Advice::Kind::KeepGoing)
        advice.labelsToGo.reset();
}

/// Until there is a forecast again, the checkpoints that one takes: a trend needs more than a posterior.
std::size_t answersToAdvice(const LoopState& state, const Status& status)
{
    if (const auto& more = status.advice.labelsToGo)
        return std::size_t(std::sqrt(double(more->low * more->high)));
    if (state.history.empty())
        return status.counts.left;
    const RoundSummary& last = state.history.back();
    const bool hasPosterior =
        std::ranges::any_of(state.history, [](const RoundSummary& round) { return round.gain.has_value(); });
    return std::min(status.counts.left, (hasPosterior ? 2 : 4) * (nextCheckpoint(last) - last.labels));
}

constexpr auto trainSettings = std::to_array<std::string_view>(
    {"tolerance", "stop", "combine", "watch", "budget", "sampler", "checks-now"});

} // namespace

constinit const Goal trainGoal{.method = {"train", "Train a model",
                                          "Stops when more labels would no longer make the model better.",
                                          Suits::AnyTask},
                               .settings = trainSettings,
                               .asksChecks = true,
                               .round = [](const RoundRequest& request, const Labels&,
                                           const Progress& progress) { return runRound(request, progress); },
                               .assess = assessTraining,
                               .answersToRegain = answersToAdvice};

} // namespace plateau
