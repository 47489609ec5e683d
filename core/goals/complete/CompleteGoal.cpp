#include "core/base/Random.h"
#include "core/base/RandomSample.h"
#include "core/goals/Goal.h"
#include "core/goals/complete/Audit.h"
#include "core/loop/LoopState.h"
#include "core/loop/RunRound.h"
#include "core/models/Model.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace plateau {

namespace {

/// The audited errors that a plan usually tolerates, for guessing the size of one that is not made yet.
constexpr std::size_t usualTolerance = 3;

std::size_t unlabeledItems(const Counts& counts)
{
    return counts.left + counts.conflicts + counts.conflictCopies;
}

/// The items that the claim speaks of.
std::size_t claimedItems(const Counts& counts)
{
    return counts.labeled + counts.shared + unlabeledItems(counts);
}

std::size_t allowedErrors(const Counts& counts, const Settings& settings)
{
    return std::size_t((1 - targetOf(settings)) * double(claimedItems(counts)) + 1e-9);
}

/// The most labels that could disagree with the annotator's, with 95% confidence.
std::size_t errorBound(const Counts& counts, const std::optional<AuditState>& audit)
{
    const std::size_t unlabeled = unlabeledItems(counts);
    return audit && audit->toAsk ? std::min(unlabeled, audit->allowedErrors + *audit->toAsk) : unlabeled;
}

std::size_t earlierAudits(std::span<const RoundSummary> history, const Labels& labels)
{
    const auto plans = std::size_t(
        std::ranges::count_if(history, [](const RoundSummary& round) { return bool(round.audit); }));
    const bool wasAsked = std::ranges::any_of(
        labels.marks(), [](const Mark& mark) { return mark.asked == Reason::Audit && !mark.askedElsewhere; });
    return wasAsked ? std::max<std::size_t>(1, plans) : 0;
}

AuditPlan freeze(const RoundRequest& request, const Model& model, const Labels& labels, std::size_t allowed,
                 std::size_t earlier)
{
    Scores scores = model.score(request.data);
    AuditPlan plan{.predictions = std::move(scores.prediction),
                   .confidence = std::move(scores.confidence),
                   .allowedErrors = allowed};
    for (ItemId item = 0; item < ItemId(plan.predictions.size()); ++item) {
        const bool isOpen = labels.markOf(item).waits() && labels.isAssigned(item);
        plan.predictions[item] = isOpen ? float(request.classIds[std::size_t(plan.predictions[item])]) : -1;
    }
    planAudit(plan, auditLevel(earlier), Random(request.settings.seed, earlier).next());
    return plan;
}

double expectedErrors(const RoundRequest& request, const Model& model)
{
    constexpr std::size_t enough = 4000;
    const Scores scores =
        model.score(request.data.subset(sampleItems(Random(request.settings.seed), request.pool, enough)));
    double errors = 0;
    for (const float confidence : scores.confidence)
        errors += likelyError(confidence) * double(request.pool.size()) / double(scores.confidence.size());
    return errors;
}

/// Learns as for any model, and freezes its predictions once it expects half the errors that are allowed.
Round completeRound(const RoundRequest& request, const Labels& labels, const Progress& progress)
{
    Round round = runRound(request, progress);
    RoundSummary& summary = round.summary;
    const Counts counts = countLabels(labels);
    const std::size_t allowed = allowedErrors(counts, request.settings);
    const RoundSummary* frozen = frozenRound(request.history, request.basis);
    std::optional<AuditState> audit;
    if (frozen && canFinish(*frozen->audit, labels))
        audit = auditState(*frozen->audit, labels, allowed);
    summary.bound = double(errorBound(counts, audit));
    if (!round.model || !summary.allClasses)
        return round;

    // A young model is sure of much that it has not seen.
    const bool isGrown = summary.learning && double(summary.labels) * (1 - targetOf(request.settings)) >= 2;
    summary.expectedErrors = expectedErrors(request, *round.model);
    if (summary.pool > 0 && (!isGrown || *summary.expectedErrors > double(allowed) / 2))
        return round;
    const std::size_t earlier = earlierAudits(request.history, labels);
    // An audit that went badly leaves much to ask. A better model may then be worth another.
    if (audit && (2 * summary.labels < 3 * frozen->labels ||
                  audit->toAsk.value_or(0) <=
                      2 * auditSize(counts.left, allowed, usualTolerance, auditLevel(earlier))))
        return round;
    summary.audit = {
        std::make_shared<const AuditPlan>(freeze(request, *round.model, labels, allowed, earlier))};
    summary.bound = double(errorBound(counts, auditState(*summary.audit, labels)));
    return round;
}

std::vector<Question> completeAgenda(const LoopState& state)
{
    const RoundSummary* frozen = frozenRound(state.history, state.log.basis());
    if (!frozen)
        return state.ranking;
    const Labels& labels = state.log.labels();
    return auditQuestions(*frozen->audit, labels, allowedErrors(countLabels(labels), state.settings),
                          std::max<std::size_t>(state.ranking.size(), 200));
}

Setback auditSetback(const AuditPlan& plan, const AuditState& audit, const Labels& labels)
{
    if (audit.contradicted)
        return Setback::Contradicted;
    if (audit.toAsk > auditState(plan, labels).toAsk)
        return Setback::Discards;
    // The items of the plan had no label when it was made, so these were answered and then changed.
    for (const std::uint32_t position : plan.audited) {
        const ItemId item = plan.order[position];
        const Mark mark = labels.markOf(item);
        if (mark.state == Mark::State::Conflict || (mark.state == Mark::State::Open && mark.event > 0))
            return Setback::Undecided;
        if (mark.corrected && !mark.label.has(ClassId(plan.predictions[item])))
            return Setback::Corrections;
    }
    return unpredictedItems(plan, labels).empty() ? Setback::None : Setback::Undecided;
}

void assessComplete(const Labels& labels, std::span<const RoundSummary> history, const Settings& settings,
                    Status& status)
{
    const Counts& counts = status.counts;
    WholeSetState state{.target = targetOf(settings), .items = claimedItems(counts)};
    const RoundSummary* frozen = history.empty() ? nullptr : frozenRound(history, history.back().basis);
    if (frozen) {
        state.audit = auditState(*frozen->audit, labels, allowedErrors(counts, settings));
        if (!state.audit->contradicted)
            status.rest = restByAudit(*frozen->audit, labels);
    }
    state.errorBound = errorBound(counts, state.audit);
    const auto items = double(std::max<std::size_t>(1, state.items));
    const auto allowed = double(state.audit ? state.audit->allowedErrors : allowedErrors(counts, settings));
    if (double(state.errorBound) <= allowed)
        state.certified = state.target;

    status.goalCurve = {.name = "goal"};
    for (const RoundSummary& round : history) {
        if (!round.bound || round.basis != history.back().basis)
            continue;
        status.goalCurve.points.push_back({round.labeled, *round.bound, allowed});
        if (round.expectedErrors)
            state.expected.push_back({round.labeled, 1 - *round.expectedErrors / items, state.target});
    }

    trainGoal.assess(labels, history, settings, status);
    const double expected = state.expected.empty() ? items : (1 - state.expected.back().value) * items;
    double progress = 0.5 * std::min(1.0, std::sqrt(allowed / std::max(1.0, expected)));
    if (state.audit)
        progress = 0.5 + 0.4 * double(state.audit->answered + 1) / double(state.audit->size + 1);
    const Advice learning = std::exchange(status.advice, {});
    status.setback = frozen ? auditSetback(*frozen->audit, *state.audit, labels) : Setback::None;
    concludeGoal(status, {counts.labeled, double(state.errorBound), allowed}, progress);
    if (!state.audit && !status.advice.advisesStop() && !learning.advisesStop()) {
        status.advice.kind = learning.kind;
        status.advice.missingClasses = learning.missingClasses;
    }
    status.wholeSet = std::move(state);
}

/// What is left of the audit and of the least sure predictions; failing that, the size of a new audit.
std::size_t answersToCertificate(const LoopState& state, const Status& status)
{
    const Counts& counts = status.counts;
    if (const std::optional<AuditState>& audit = status.wholeSet->audit;
        audit && canFinish(*frozenRound(state.history, state.log.basis())->audit, state.log.labels()))
        return std::min(unlabeledItems(counts), audit->size - audit->answered + audit->toAsk.value_or(0));
    const std::size_t allowed = allowedErrors(counts, state.settings);
    return auditSize(counts.left, allowed, usualTolerance,
                     auditLevel(earlierAudits(state.history, state.log.labels())));
}

/// The share of the labels and predictions that are right.
double shareOfSetRight(const LoopState& state, std::span<const Label> truth,
                       std::span<const float> predictions)
{
    if (const RoundSummary* frozen = frozenRound(state.history, state.log.basis()))
        predictions = frozen->audit->predictions;
    double right = 0;
    for (ItemId item = 0; item < ItemId(truth.size()); ++item) {
        const Mark mark = state.log.labels().markOf(item);
        const ClassId predicted = predictions.empty() ? -1 : ClassId(predictions[item]);
        right += truth[item].has(mark.waits() ? predicted : mark.label.classId()) ? 1 : 0;
    }
    return right / double(truth.size());
}

constexpr GoalTrial completeTrial{accuracyMeasure, nullptr, shareOfSetRight};
constexpr auto completeSettings = std::to_array<std::string_view>({"target", "sampler"});

} // namespace

constinit const Goal completeGoal{
    .method = {"complete", "Label the whole set",
               "Stops when the model’s labels for the rest are proven to reach the accuracy that you name.",
               Suits::OneClass},
    .settings = completeSettings,
    .defaultTarget = 0.98,
    .round = completeRound,
    .agenda = completeAgenda,
    .assess = assessComplete,
    .answersToRegain = answersToCertificate,
    .trial = &completeTrial};

} // namespace plateau
