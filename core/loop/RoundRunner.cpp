#include "core/loop/RoundRunner.h"

#include "core/features/Smoothing.h"
#include "core/goals/Goal.h"
#include "core/loop/CrossFit.h"
#include "core/loop/FeatureSpace.h"
#include "core/loop/Guessing.h"
#include "core/loop/RunRound.h"
#include "core/loop/Schedule.h"
#include "core/models/kernel/KernelModel.h"

#include <algorithm>

namespace plateau {

namespace {

/// The pool of `log`, given the one at revision `since`. Listing a large pool afresh would add a third to a
/// round.
std::vector<ItemId> updatedPool(std::vector<ItemId> pool, Revision since, const LabelLog& log)
{
    constexpr std::size_t mostEvents = 50;
    const Labels& labels = log.labels();
    if (since > log.revision() || log.revision() - since > mostEvents)
        return poolItems(labels);
    for (const Event& event : std::span(log.events()).subspan(since)) {
        if (event.kind != EventKind::Label && event.kind != EventKind::Skip &&
            event.kind != EventKind::Exclude)
            return poolItems(labels);
        const ItemId item = labels.items().originals[event.item];
        const auto found = std::ranges::lower_bound(pool, item);
        if (found != pool.end() && *found == item && !labels.inPool(item))
            pool.erase(found);
    }
    // Otherwise an item has come back.
    return pool.size() == labels.poolSize() ? std::move(pool) : poolItems(labels);
}

/// As RoundRequest::leads.
std::vector<std::vector<ItemId>> leadsByName(const Labels& labels, const LoopFeatures& features)
{
    const auto isMissing = [&](const LabelClass& each) { return labels.examplesOf(each.id) == 0; };
    if (!features.vectorMap || std::ranges::none_of(labels.classes(), isMissing))
        return {};
    std::vector<std::string> names(labels.classes().size());
    std::ranges::transform(labels.classes(), names.begin(), &LabelClass::name);
    return features.vectorMap->leads(features.items, features.names, names);
}

/// The request for the round that sees `log`, a prefix of the state's.
RoundRequest requestFor(const LoopState& state, const LabelLog& log, const FeatureSpace& space,
                        std::vector<ItemId> pool, Purpose purpose)
{
    const Labels& labels = log.labels();
    RoundRequest request{
        .data = space.learned->items,
        .settings = state.settings,
        .examples = trainingExamples(labels, state.settings.task, purpose == Purpose::Prediction),
        .pool = std::move(pool),
        .checkRows = space.learned->checks.rows() > 0 ? &space.learned->checks : nullptr,
        .reserve = state.testLabels.empty() ? labels.items().reserve : std::span<const ItemId>(),
        .guessPositions = guessPositions(labels),
        .warmStart = &state.warmStart,
        .revision = log.revision(),
        .basis = log.basis(),
        .checkLabels = std::size_t(std::ranges::count_if(labels.marks(), &Mark::checks)),
        .purpose = purpose,
        .described = space.described};
    if (smooths(state.settings, request.data))
        request.smoothing = [&space](const Progress& progress) {
            const auto make = [&] { return std::make_shared<const Smoothing>(space.plain->items, progress); };
            return space.smoothing->get(progress, [](const Smoothing&) { return true; }, make);
        };
    for (const LabelClass& each : labels.classes())
        request.classIds.push_back(each.id);
    // These are the rounds before it, without those whose place it takes.
    const std::span earlier(
        state.history.begin(),
        std::ranges::lower_bound(state.history, request.examples.size(), {}, &RoundSummary::labels));
    request.outOfTurn = givenOutOfTurn(log, request.examples, earlier);
    // A model to predict with is worked out in full, as at a checkpoint, unless the caller adds the history.
    if (purpose == Purpose::Prediction)
        return request;
    request.history = earlier;
    request.leads = leadsByGuess(labels, request.data.guesses(), leadsByName(labels, *space.plain));
    // Items that were put off stay in the pool, and may well rank first, but the queue passes over them.
    request.rankCount = rankingLength(state.settings, request.examples.size()) +
                        std::size_t(std::ranges::count(labels.marks(), Mark::State::Later, &Mark::state));
    return request;
}

} // namespace

void RoundRunner::catchUp(LoopState& state, const FeatureSpace& space, Purpose purpose,
                          const Progress& progress, const RoundHandler& deliver,
                          const RankingHandler& onRanked)
{
    const std::vector<DueRound> due = dueRounds(state);
    std::optional<LabelLog> past;
    for (std::size_t position = 0; position < due.size(); ++position) {
        const auto report = [&](std::string_view stage, double fraction) {
            if (progress.report)
                progress.report(stage, (double(position) + fraction) / double(due.size()));
        };
        progress.step("Training", position, due.size());
        const LabelLog& seen = logAt(state.log, due[position].revision, past);
        Leftovers last = swapLeftovers({});
        RoundRequest request =
            requestFor(state, seen, space, updatedPool(std::move(last.pool), last.revision, seen), purpose);
        request.onRanked = onRanked;
        // What was learned on other features is no start for these. Nor is a round that this one replaces,
        // since that was never run if the answers came quickly.
        if (due[position].replaces || state.history.empty() ||
            state.history.back().revision < state.log.featuresSince())
            request.warmStart = nullptr;
        else
            request.previousModel = std::move(last.model);
        auto round = std::make_shared<const Round>(
            goalNamed(state.settings.goal).round(request, seen.labels(), {progress.stop, report}));
        swapLeftovers({round->model, std::move(request.pool), seen.revision()});
        takeRound(state, *round);
        if (deliver)
            deliver(std::move(round));
    }
}

RoundRunner::Leftovers RoundRunner::swapLeftovers(Leftovers leftovers)
{
    const std::scoped_lock lock(m_mutex);
    return std::exchange(m_leftovers, std::move(leftovers));
}

std::vector<Question> rankingOf(const LoopState& state, const FeatureSpace& space, std::size_t count,
                                const Progress& progress)
{
    const Labels& labels = state.log.labels();
    RoundRequest request = requestFor(state, state.log, space, poolItems(labels), Purpose::Simulation);
    request.rankCount += count;
    return goalNamed(state.settings.goal).round(request, labels, progress).ranking;
}

std::vector<float> guessesFor(const LoopState& state, const FeatureSpace& space,
                              std::span<const ItemId> items, const Progress& progress)
{
    const DenseRows guesses = crossFittedGuesses(requestFor(state, state.log, space, {}, Purpose::Prediction),
                                                 state.log.labels().items().originals, items, progress);
    return {guesses.data(), guesses.data() + guesses.size()};
}

std::shared_ptr<const Model> modelFor(const LoopState& state, const FeatureSpace& space,
                                      const Progress& progress)
{
    progress.step("Predicting", 0, 1);
    RoundRequest request =
        requestFor(state, state.log, space, poolItems(state.log.labels()), Purpose::Prediction);
    // With many labels, the check items add too few to settle again what the last checkpoint has settled.
    constexpr std::size_t manyLabels = 1000;
    if (request.examples.size() > manyLabels && goalNamed(state.settings.goal).judgesModel() &&
        !nextRound(state))
        request.history = state.history;
    const Round round = runRound(request, progress);
    if (!round.model)
        throw NoModelYet("There is no model to predict with yet. It starts learning once {}.",
                         traitsOf(state.settings.task).modelNeeds);
    return space.kernel ? std::make_shared<KernelModel>(space.kernel, round.model) : round.model;
}

} // namespace plateau
