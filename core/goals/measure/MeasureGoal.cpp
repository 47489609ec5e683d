#include "core/goals/Goal.h"
#include "core/goals/measure/SureItems.h"
#include "core/loop/CrossFit.h"
#include "core/loop/Frame.h"
#include "core/loop/LoopState.h"
#include "core/loop/Queue.h"
#include "core/loop/Rest.h"

#include <array>
#include <cmath>
#include <unordered_set>

namespace plateau {
namespace {

/// The last round's order and guesses, unless the frame has changed since or the answers have outrun them.
DrawnSample drawsOf(const Frame& frame, const Census& census, std::span<const RoundSummary> history)
{
    const Labels& labels = frame.labels();
    const auto isOurs = [&](ItemId item) {
        return std::size_t(item) < labels.items().count() && labels.isAssigned(item);
    };
    const auto endsSample = [&](ItemId item) { return frame.endsSample(item); };
    if (const DrawnSample* last = history.empty() ? nullptr : &history.back().drawn;
        last && double(last->frame) == census.frame && std::ranges::all_of(last->order, isOurs) &&
        (last->order.size() == last->frame || std::ranges::any_of(last->order, endsSample)))
        return *last;
    return {.order = frame.order(0)};
}

Proportions measuredProportions(const Labels& labels, std::span<const RoundSummary> history,
                                const Settings& settings)
{
    const Frame frame = Frame::ofLots(labels, settings, history);
    const Census census = frame.census();
    return proportionsOf(frame, census, drawsOf(frame, census, history));
}

Round measureRound(const RoundRequest& request, const Labels& labels, const Progress& progress)
{
    Frame frame = Frame::ofLots(labels, request.settings, request.history);
    const Census census = frame.census();
    // The guesses of the round before decide, so that the questions never wait for a fit.
    frame.setSure(sureItems(frame, drawsOf(frame, census, request.history), targetOf(request.settings)));
    const std::vector<ItemId> order = frame.order(guessedItems + request.rankCount);
    std::vector<Question> ranking;
    std::unordered_set<ItemId> ranked;
    const auto ask = [&](ItemId item) {
        const ItemId original = labels.items().originals[item];
        if (ranking.size() < request.rankCount && labels.markOf(original).state == Mark::State::Open &&
            ranked.insert(original).second)
            ranking.push_back({original, Reason::Drawn});
    };
    std::size_t kept = 0;
    for (; kept < order.size() && ranking.size() < request.rankCount; ++kept) {
        if (!frame.isPassedOver(order[kept]))
            ask(order[kept]);
    }
    // At the end of the order, only the items that were passed over can narrow the intervals.
    std::ranges::for_each(std::span(order).first(kept), ask);
    if (request.onRanked)
        request.onRanked(ranking);

    RoundRequest learning = request;
    learning.onRanked = nullptr;
    Round round = runRound(learning, progress);
    round.ranking = std::move(ranking);
    // The sampler has passed nothing here.
    round.summary.doubtful.clear();
    const DenseRows guesses =
        round.model ? crossFittedGuesses(std::move(learning), labels.items().originals, order, progress)
                    : DenseRows();
    round.summary.drawn =
        drawnSample(frame, census, order, {guesses.data(), std::size_t(guesses.size())}, kept);
    round.summary.bound = proportionsOf(frame, census, round.summary.drawn).margin;
    return round;
}

/// What was drawn and put off comes first once nothing else stands in the way of the stop.
std::vector<Question> measureAgenda(const LoopState& state)
{
    const Labels& labels = state.log.labels();
    std::vector<Question> questions;
    if (std::ranges::count(labels.marks(), Mark::State::Later, &Mark::state) > 0 && !state.history.empty() &&
        measuredProportions(labels, state.history, state.settings).marginOnceDecided <=
            targetOf(state.settings)) {
        std::vector<Mark> later;
        std::ranges::copy_if(labels.marks(), std::back_inserter(later), [&](const Mark& mark) {
            return mark.state == Mark::State::Later && mark.asked == Reason::Drawn &&
                   labels.isAssigned(mark.item);
        });
        // One that was just put off again waits for some other answers, so that nobody is stuck with it.
        std::ranges::sort(later, {}, &Mark::event);
        for (const Mark& mark : later) {
            if (mark.event + 2 * later.size() < state.log.revision())
                questions.push_back({mark.item, Reason::Later});
        }
    }
    questions.insert(questions.end(), state.ranking.begin(), state.ranking.end());
    return questions;
}

/// The undecided items, and as many more as shrink the margin to the target, which goes as √(1/n − 1/N).
std::size_t answersToMargin(const Status& status, double target)
{
    const Proportions& now = status.proportions;
    const auto sample = double(now.sample);
    const auto items = double(now.items - now.labeled) + sample;
    const double shrink = std::pow(target / std::max(target, now.marginOnceDecided), 2);
    // Without a sample to go by, a class may be a half of all items.
    const double unsampled =
        now.sample >= fewestChecksToShow ? shrink * (1 / sample - 1 / items) : target * target;
    const double more = std::ceil(1 / (unsampled + 1 / items) - sample);
    return std::min(status.counts.left, now.undecided + std::size_t(std::max(0.0, more)));
}

/// The sample checks the guesses, each of which was made without one fold of the labels.
RestSample restSampleOf(const Frame& frame, std::span<const CheckedPrediction> checked, const Counts& counts)
{
    RestSample sample{.checked = checked, .heldOut = counts.labeled / crossFitFolds};
    const auto isSure = [&](const CheckedPrediction& check) { return frame.isSure(check.item); };
    const auto sure = double(std::ranges::count_if(checked, isSure));
    if (sure == 0)
        return sample;
    for (const CheckedPrediction& check : checked) {
        if (!isSure(check))
            sample.doubtful.insert(check.item);
    }
    // As many sure items were passed over as were asked, and the others that are left are a random mix.
    const auto doubtful = double(sample.doubtful.size());
    sample.doubtfulItems =
        std::max(0.0, double(counts.left - counts.later) - sure) * doubtful / (doubtful + 2 * sure);
    return sample;
}

void assessMeasure(const Labels& labels, std::span<const RoundSummary> history, const Settings& settings,
                   Status& status)
{
    // A mean of fewer numbers says little of their spread.
    constexpr std::size_t fewestDraws = 50;
    const double target = targetOf(settings);
    const Frame frame = Frame::ofLots(labels, settings, history);
    const Census census = frame.census();
    std::vector<CheckedPrediction> checked;
    const Proportions& now = status.proportions =
        proportionsOf(frame, census, drawsOf(frame, census, history), &checked);
    status.rest = scoreOfRest(labels, status, restSampleOf(frame, checked, status.counts));

    status.goalCurve = {.name = "goal"};
    for (const RoundSummary& round : history) {
        if (round.bound && round.drawn.frame > 0)
            status.goalCurve.points.push_back({round.labeled, *round.bound, target});
    }
    const bool wasMet = std::ranges::any_of(status.goalCurve.points,
                                            [&](const RulePoint& point) { return point.value <= target; });
    const bool isTooEarly =
        !traitsOf(settings.task).hasClasses && now.sample < fewestDraws && now.labeled < now.items;
    const std::size_t more = answersToMargin(status, target);
    concludeGoal(status,
                 {status.counts.labeled, isTooEarly ? std::max(now.margin, 2 * target) : now.margin, target},
                 double(now.sample) / double(now.sample + more + 1));
    if (status.advice.advisesStop())
        return;
    if (now.sample >= fewestChecksToShow && more > 0)
        status.advice.labelsToGo =
            LabelRange{(2 * more + 2) / 3, std::min(status.counts.left, (4 * more + 2) / 3)};
    if (now.marginOnceDecided <= target && now.undecided > 0)
        status.setback = Setback::Undecided;
    else if (now.outdatedBy != Setback::None)
        status.setback = now.outdatedBy;
    else if (now.marginOfSample <= target && now.marginOnceDecided > target)
        status.setback = Setback::Classes;
    else if (wasMet && hasAddedData(labels))
        status.setback = Setback::NewItems;
}

/// One less the largest error of the estimates. For numbers, that is a share of their range.
double closenessOf(const LoopState& state, std::span<const Label> truth,
                   std::span<const float> /*predictions*/)
{
    const Proportions now = measuredProportions(state.log.labels(), state.history, state.settings);
    std::vector<double> exact(now.estimates.size());
    for (const Label& label : truth) {
        if (label.isNumber())
            exact[0] += label.number() / double(truth.size());
        for (const ClassId id : label.classes())
            exact[id] += 1 / double(truth.size());
    }
    double error = 0;
    for (std::size_t at = 0; at < exact.size(); ++at) {
        const std::optional<double> value = now.estimates[at].value;
        error = std::max(error, value ? std::abs(*value - exact[at]) / now.scale : 1);
    }
    return std::max(0.0, 1 - error);
}

constexpr GoalTrial measureTrial{closenessMeasure, nullptr, closenessOf};
constexpr auto measureSettings = std::to_array<std::string_view>({"target"});

} // namespace

constinit const Goal measureGoal{
    .method = {"measure", "Measure how common each class is",
               "Asks a random sample that leans to the items which a model is unsure of, and stops when "
               "every proportion is known closely enough.",
               Suits::AnyTask},
    .settings = measureSettings,
    .drawsLots = true,
    .defaultTarget = 0.03,
    .leastTarget = 0.001,
    .mostTarget = 0.25,
    .growthBetweenRounds = 0.1, // The questions hardly depend on the model.
    .round = measureRound,
    .agenda = measureAgenda,
    .assess = assessMeasure,
    .impact = &Impacts::sample,
    .answersToRegain = [](const LoopState& state,
                          const Status& status) { return answersToMargin(status, targetOf(state.settings)); },
    .trial = &measureTrial};

} // namespace plateau
