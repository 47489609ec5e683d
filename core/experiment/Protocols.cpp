#include "core/experiment/Protocols.h"

#include "core/base/Random.h"
#include "core/goals/Goal.h"
#include "core/learner/ActiveLearner.h"
#include "core/loop/Guessing.h"
#include "core/loop/History.h"
#include "core/loop/Registry.h"
#include "core/loop/Replay.h"
#include "core/loop/Split.h"

#include <algorithm>
#include <set>

namespace plateau {

namespace {

/// The classes that a learner is told of: those that its own items have. It numbers them from 0, so the
/// classes of the data are renumbered, with those that only the test items have at the end.
class KnownClasses
{
public:
    KnownClasses(const SimulationData& data, std::span<const ItemId> items)
        : m_truth(data.truth)
    {
        std::set<ClassId> present;
        for (const ItemId item : items)
            std::ranges::copy(m_truth[item].classes(), std::inserter(present, present.end()));
        if (!data.classes.empty() && present.size() < 2)
            throw Error("The training split holds only one class. Use more data, or another seed.");
        auto absent = ClassId(present.size());
        for (ClassId id = 0; id < std::ssize(data.classes); ++id) {
            m_ids.push_back(present.contains(id) ? ClassId(names.size()) : absent++);
            if (present.contains(id))
                names.push_back(data.classes[id]);
        }
    }

    [[nodiscard]] Label labelOf(ItemId item) const
    {
        ClassSet classes = m_truth[item].classes();
        for (ClassId& id : classes)
            id = m_ids[id];
        return classes.empty() ? m_truth[item] : Label::ofClasses(std::move(classes));
    }

    std::vector<std::string> names;

private:
    std::span<const Label> m_truth;
    std::vector<ClassId> m_ids;
};

/// Scores each round on the test items, and notes where each rule would have had its stop advised.
class TestScorer
{
public:
    /// The test items' predictions are the last of each round's RoundSummary::checkPredictions.
    TestScorer(const KnownClasses& classes, const Split& split, const Settings& settings)
        : run{.testItems = split.test, .seed = settings.seed}
        , waiting(settings.rules)
        , m_settings(settings)
    {
        for (const ItemId item : split.test)
            m_checks.push_back({classes.labelOf(item)});
    }

    /// Takes the last round, which has a model. `predictions` take the place of its own, if there are any.
    void add(std::span<const RoundSummary> history, std::vector<Prediction> predictions = {})
    {
        const RoundSummary& round = history.back();
        if (predictions.empty()) {
            for (const float own : std::span(round.checkPredictions).last(m_checks.size()))
                predictions.push_back({traitsOf(m_settings.task).unpack(own, round.checkSets)});
        }
        run.curve.push_back({.labels = round.labeled, .stability = round.stability});
        scoreLastPoint(predictions);
        std::erase_if(waiting, [&](const std::string& rule) { return fires(rule, history); });
    }

    void scoreLastPoint(std::span<const Prediction> predictions)
    {
        const TaskTraits& task = traitsOf(m_settings.task);
        for (std::size_t at = 0; at < m_checks.size(); ++at)
            m_checks[at].predicted = predictions[at].label;
        run.curve.back().setScore(task.measure, task.score(m_checks).value);
        run.curve.back().macroF1 = task.macroF1 ? task.macroF1(m_checks) : 0;
    }

    [[nodiscard]] Run finish()
    {
        if (run.curve.empty())
            throw Error("The items are too alike to learn from: nearly all are exact duplicates.");
        run.all = run.curve.back();
        run.hpp = *std::ranges::max_element(
            run.curve, {}, [](const RunPoint& point) { return point.rmse ? -*point.rmse : point.score(); });
        for (const std::string& rule : waiting)
            run.stops[rule] = {run.all, false};
        if (m_settings.allRules)
            run.stops["all"] = std::ranges::max_element(run.stops, {}, [](const auto& entry) {
                                   return entry.second.point.labels;
                               })->second;
        return std::move(run);
    }

    Run run;
    std::vector<std::string>
        waiting; ///< The rules that have not fired. The others' statistics can be spared.

private:
    bool fires(const std::string& rule, std::span<const RoundSummary> history)
    {
        m_settings.rules = {rule};
        const Advice advice = advise(history, m_settings);
        RunPoint& point = run.curve.back();
        if (rule == "auto" && history.back().checkpoint) {
            point.forecast = advice.gain;
            point.labelsToGo = advice.labelsToGo;
        }
        if (rule == "ms")
            run.eta = history.back().eta;
        if (!advice.advisesStop() || history.back().pool == 0)
            return false;
        run.stops[rule] = {point, true};
        return true;
    }

    Settings m_settings;
    std::vector<CheckedPrediction> m_checks;
};

/// The reserve of a project with these originals and settings.
std::vector<ItemId> reserveFor(std::span<const ItemId> originals, const Settings& settings)
{
    return settings.checks > 0 ? drawReserve(distinctItems(originals), settings.seed) : std::vector<ItemId>();
}

std::vector<GivenGuess> guessesOf(const SimulationData& data, std::span<const ItemId> items)
{
    std::vector<GivenGuess> guesses(data.features.guesses ? items.size() : 0);
    for (std::size_t at = 0; at < guesses.size(); ++at)
        guesses[at] = data.features.guesses->items[items[at]];
    return guesses;
}

/// The features of `items`, whose rounds keep predictions for `checked`.
LoopFeatures featuresOf(const SimulationData& data, std::span<const ItemId> items,
                        std::span<const ItemId> checked)
{
    const LoopFeatures& all = data.features;
    return {.items = all.items.subset(items),
            .checks = all.items.subset(checked),
            .vectorMap = all.vectorMap,
            .names = all.names,
            .guesses = all.guesses ? std::make_shared<const Guesses>(
                                         Guesses{guessesOf(data, items), guessesOf(data, checked)})
                                   : nullptr};
}

} // namespace

Run trainOnSplit(const SimulationData& data, Settings settings, Random random, const Progress& progress,
                 const RunObserver& goesOn)
{
    const Split split = interactiveSplit(data.originals, random);
    settings.seed = random.next();
    const KnownClasses classes(data, split.pool);
    Items items{itemsBetween(0, std::ssize(split.pool))};
    items.reserve = reserveFor(items.originals, settings);
    std::vector<ItemId> checked = items.reserve;
    for (ItemId& row : checked)
        row = split.pool[row];
    checked.insert(checked.end(), split.test.begin(), split.test.end());
    ActiveLearner learner(featuresOf(data, split.pool, checked), classes.names, settings, std::move(items),
                          {}, progress, Purpose::Simulation);

    TestScorer scorer(classes, split, settings);
    const Dataset testRows =
        withGuesses(data.features.items.subset(split.test), guessesOf(data, split.test), learner.state());
    // What a person takes away is the model that has learned from the check items too.
    const auto predictions = [&] {
        return traitsOf(settings.task)
            .predict(*learner.model(progress), testRows, learner.state().log.labels());
    };
    for (Revision scored = 0;;) {
        const std::vector<ItemId> asked = learner.ask(1, progress);
        if (const RoundSummary& round = learner.history().back();
            round.fitted && std::exchange(scored, round.revision) != round.revision) {
            scorer.add(learner.history(),
                       round.labeled > round.labels ? predictions() : std::vector<Prediction>());
            if (goesOn && !goesOn(scorer.run))
                break;
            learner.setRules(scorer.waiting);
        }
        if (asked.empty()) {
            // The rest of the reserve was asked last, and called for no round.
            if (!scorer.run.curve.empty() && scorer.run.curve.back().labels < scorer.run.answered.size()) {
                scorer.scoreLastPoint(predictions());
                scorer.run.curve.back().labels = scorer.run.answered.size();
            }
            break;
        }
        scorer.run.answered.push_back(split.pool[asked.front()]);
        learner.tell(asked.front(), classes.labelOf(split.pool[asked.front()]));
    }
    return scorer.finish();
}

Run followPaper(const SimulationData& data, Settings settings, Random random, const Progress& progress,
                const RunObserver& goesOn)
{
    std::vector<int> strata(data.truth.size());
    std::ranges::transform(data.truth, strata.begin(),
                           [](const Label& label) { return label.isNumber() ? 0 : label.classId(); });
    const Split split = paperSplit(strata, random);
    settings.seed = random.next();
    settings.c = settings.c.value_or(modelOf(settings).paperC);
    std::vector<ItemId> items = split.start;
    items.insert(items.end(), split.pool.begin(), split.pool.end());
    const KnownClasses classes(data, items);
    const FeatureSpace space(std::make_shared<const LoopFeatures>(featuresOf(data, items, split.test)),
                             settings, progress);

    RoundRequest request{.data = space.learned->items,
                         .settings = settings,
                         .examples = {.classCount = classes.names.size()},
                         .pool = itemsBetween(std::ssize(split.start), std::ssize(items)),
                         .checkRows = &space.learned->checks,
                         .rankCount = std::max<std::size_t>(1, (data.truth.size() + 50) / 100),
                         .purpose = Purpose::Paper};
    const auto answer = [&](ItemId row) { return withAnswer({}, classes.labelOf(items[row])).target; };
    for (ItemId row = 0; row < std::ssize(split.start); ++row)
        request.examples.add(row, answer(row));
    TestScorer scorer(classes, split, settings);
    const auto observe = [&](std::span<const RoundSummary> history) {
        if (!history.back().fitted)
            return true;
        scorer.add(history);
        settings.rules = scorer.waiting;
        return !goesOn || goesOn(scorer.run);
    };
    replay(std::move(request), answer, observe, progress);
    return scorer.finish();
}

Run pursueTarget(const SimulationData& data, Settings settings, Random random, const Progress& progress,
                 const RunObserver& goesOn)
{
    const GoalTrial& trial = *goalNamed(settings.goal).trial;
    settings.seed = random.next();
    const std::vector<ItemId> known =
        trial.prepare ? trial.prepare(settings, data.classes, data.truth) : std::vector<ItemId>();
    const std::vector<ItemId> all = itemsBetween(0, std::ssize(data.truth));
    Items items{data.originals, reserveFor(data.originals, settings)};
    std::vector<ItemId> checked = items.reserve;
    checked.insert(checked.end(), all.begin(), all.end());
    ActiveLearner learner(featuresOf(data, all, checked), data.classes, settings, std::move(items),
                          data.described, progress, Purpose::Simulation);

    Run run{.items = all.size(), .seed = settings.seed};
    const auto answer = [&](ItemId item) {
        learner.tell(item, data.truth[item]);
        run.answered.push_back(item);
    };
    std::ranges::for_each(known, answer);
    const bool isMargin = goalNamed(settings.goal).drawsLots;
    std::optional<RunPoint> hindsight;
    for (Revision drawn = 0;;) {
        const std::vector<ItemId> asked = learner.ask(1, progress);
        const RoundSummary& round = learner.history().back();
        const std::span<const float> predictions = round.checkPredictions;
        RunPoint point{.labels = run.answered.size(), .stability = round.stability};
        point.setScore(trial.measure,
                       trial.reached(learner.state(), data.truth,
                                     predictions.last(std::min(predictions.size(), all.size()))));
        if (!hindsight && point.score() >= (isMargin ? 1 - targetOf(settings) : targetOf(settings)))
            hindsight = point;
        if (run.stops.empty() && learner.advice(progress).advisesStop()) {
            run.stops["goal"] = {point, !asked.empty()};
            const std::vector<Estimate> estimates =
                isMargin ? learner.status(progress).proportions.estimates : std::vector<Estimate>();
            for (std::size_t at = 0; at < estimates.size(); ++at)
                run.proportions.emplace_back(data.classes.empty() ? "" : data.classes[at], estimates[at]);
        }
        const bool ends = asked.empty() || (hindsight && !run.stops.empty());
        if (ends || std::exchange(drawn, round.revision) != round.revision) {
            run.curve.push_back(point);
            if (ends || (goesOn && !goesOn(run)))
                break;
        }
        answer(asked.front());
    }
    run.hpp = hindsight.value_or(run.curve.back());
    run.stops.try_emplace("goal", RunStop{run.curve.back(), false});
    run.all = {.labels = all.size(), .accuracy = 1};
    run.all.setScore(trial.measure, 1);
    return run;
}

} // namespace plateau
