#include "core/experiment/Simulation.h"

#include "core/base/Parallel.h"
#include "core/data/Cells.h"
#include "core/data/GivenLabels.h"
#include "core/experiment/GoalSimulation.h"
#include "core/features/FeatureMap.h"
#include "core/features/maps/VectorMap.h"
#include "core/labels/Items.h"
#include "core/loop/History.h"
#include "core/loop/KernelChoice.h"
#include "core/loop/Registry.h"
#include "core/loop/SimulatedAnnotator.h"
#include "core/loop/Split.h"
#include "core/loop/goals/Goal.h"
#include "core/loop/goals/LabelsToGo.h"
#include "core/task/SetTally.h"
#include "core/task/TaskTraits.h"

#include <algorithm>
#include <atomic>
#include <numeric>
#include <set>

namespace plateau {

struct SimulationData
{
    Dataset features;
    GivenLabels labels;
    std::vector<double> numbers; ///< The value of each of `labels.classes`; empty for classification.
    std::vector<ItemId> originals;
    std::optional<VectorMap> vectorMap;
    ItemVectors names; ///< Without the items.
};

namespace {

std::vector<double> numbersOf(const Table& table, const GivenLabels& labels)
{
    if (table.rowCount() < 10)
        throw Error("{} items are too few to simulate; it takes ten.", table.rowCount());
    const Column& column = table.columns[columnsWith(table.columns, Role::Label).front()];
    std::vector<double> numbers;
    for (const std::string& name : labels.classes) {
        const std::optional<double> number = parseNumber(name, column.decimalComma);
        if (!number)
            throw Error("The label \"{}\" in the column \"{}\" is not a number. Correct it, or simulate with "
                        "classes.",
                        name, column.name);
        numbers.push_back(*number);
    }
    return numbers;
}

/// In data that is fully labeled, an empty cell among sets can only mean "none of these".
void answerEmptyCells(GivenLabels& labels)
{
    if (labels.sets.empty() || 2 * labels.unlabeled > labels.rows.size())
        return;
    std::ranges::replace(labels.rows, -1, int(labels.sets.size()));
    labels.sets.emplace_back();
    labels.unlabeled = 0;
}

/// Those of the classes that `items` have, ascending.
std::vector<ClassId> classesAmong(const GivenLabels& labels, std::span<const ItemId> items)
{
    std::set<ClassId> found;
    for (const ItemId item : items) {
        if (labels.sets.empty())
            found.insert(labels.rows[item]);
        else
            found.insert(labels.sets[labels.rows[item]].begin(), labels.sets[labels.rows[item]].end());
    }
    return {found.begin(), found.end()};
}

RunPoint scoreRound(const SimulationData& data, std::span<const ItemId> test, const RoundSummary& round)
{
    RunPoint point{.labels = round.labels, .stability = round.stability};
    if (!data.labels.sets.empty()) {
        SetTally tally;
        for (std::size_t at = 0; at < test.size(); ++at)
            tally.add(data.labels.sets[data.labels.rows[test[at]]],
                      unpackSet(round.checkPredictions[at], round.checkSets));
        point.microF1 = tally.microF1().value;
        point.macroF1 = tally.macroF1();
        return point;
    }
    Confusion confusion(data.numbers.empty() ? data.labels.classes.size() : 0);
    double squares = 0;
    for (std::size_t at = 0; at < test.size(); ++at) {
        const auto truth = std::size_t(data.labels.rows[test[at]]);
        if (data.numbers.empty())
            confusion.add(truth, std::size_t(round.checkPredictions[at]));
        else
            squares += std::pow(round.checkPredictions[at] - data.numbers[truth], 2);
    }
    point.accuracy = confusion.accuracy();
    point.macroF1 = confusion.macroF1();
    if (!data.numbers.empty())
        point.rmse = std::sqrt(squares / double(test.size()));
    return point;
}

/// Records what a rule says of the run's last point. @return whether it fired.
bool noteVerdict(const std::string& rule, std::span<const RoundSummary> history, const Settings& settings,
                 Run& run)
{
    const RoundSummary& round = history.back();
    const Verdict verdict = ruleOf(rule, settings)->evaluate(history);
    if (rule == "auto")
        run.curve.back().forecast = verdict.value;
    if (rule == "auto" && verdict.value && !verdict.stop && round.learning)
        run.curve.back().labelsToGo =
            labelsToGo({rule, {{round.labeled, *verdict.value, verdict.threshold}}}, history);
    if (rule == "ms")
        run.eta = round.eta;
    if (!verdict.stop || !canStopAt(round) || round.pool == 0)
        return false;
    run.stops[rule] = {run.curve.back(), true};
    return true;
}

} // namespace

Protocol protocolNamed(std::string_view name)
{
    if (name != "interactive" && name != "paper")
        throw Error("There is no protocol \"{}\". Choose interactive or paper.", name);
    return name == "paper" ? Protocol::Paper : Protocol::Interactive;
}

Simulation::Simulation(const Table& table, Protocol protocol, const PictureLoader& pictures,
                       const Progress& progress, Task task)
    : Simulation(table, protocol, pictures, progress, Settings{.task = task})
{
}

Simulation::Simulation(const Table& table, Protocol protocol, const PictureLoader& pictures,
                       const Progress& progress, const Settings& settings)
    : m_protocol(protocol)
{
    auto data = std::make_shared<SimulationData>();
    data->labels = traitsOf(settings.task).given(table);
    answerEmptyCells(data->labels);
    if (data->labels.unlabeled > 0)
        throw Error(
            "A simulation needs a label on every item, but {} of {} have none. Name the label column, or "
            "remove those rows.",
            data->labels.unlabeled, table.rowCount());
    if (!traitsOf(settings.task).hasClasses)
        data->numbers = numbersOf(table, data->labels);
    else if (data->labels.classes.size() < 2)
        throw Error("A simulation needs at least two classes. Check which column holds the labels.");
    else if (data->labels.classes.size() > std::min<std::size_t>(1000, table.rowCount() / 2))
        throw Error("{} items in {} classes are too few to simulate. Check which column holds the labels; if "
                    "they are numbers, use the model gpr.",
                    table.rowCount(), data->labels.classes.size());
    Scaling scaling = protocol == Protocol::Paper ? Scaling::Unit : Scaling::Standard;
    if (ranksByTopic(settings, table.columns, table.rowCount()))
        scaling = Scaling::Topics;
    data->features = FeatureMap(table, pictures, progress, scaling).apply(table, pictures, progress);
    data->originals = findOriginals(table);
    m_data = std::move(data);
}

Simulation::Simulation(Dataset features, GivenLabels labels, Protocol protocol, Task task,
                       std::vector<ItemId> originals)
    : m_protocol(protocol)
{
    if (features.rows() < 10 || std::cmp_not_equal(features.rows(), labels.rows.size()) ||
        !features.norms().allFinite())
        throw Error("A simulation needs ten rows of finite numbers or more, and a label for each.");
    auto data = std::make_shared<SimulationData>();
    for (const std::string& name : traitsOf(task).hasClasses ? std::span<std::string>() : labels.classes)
        data->numbers.push_back(parseNumber(name).value_or(0));
    data->originals = originals.empty() ? itemsBetween(0, features.rows()) : std::move(originals);
    data->features = std::move(features);
    data->labels = std::move(labels);
    m_data = std::move(data);
}

Simulation Simulation::with(const ItemVectors& vectors) const
{
    const VectorMap map(m_data->features, vectors);
    Simulation other = *this;
    other.m_data =
        std::make_shared<const SimulationData>(SimulationData{map.apply(m_data->features, vectors.items),
                                                              m_data->labels,
                                                              m_data->numbers,
                                                              m_data->originals,
                                                              map,
                                                              {.classNames = vectors.classNames}});
    return other;
}

Run Simulation::run(const Settings& chosen, std::size_t repeat, const Progress& progress,
                    const std::function<bool(const Run&)>& goesOn) const
{
    validate(chosen);
    const bool paper = m_protocol == Protocol::Paper;
    const bool numeric = !m_data->numbers.empty();
    if (numeric == traitsOf(chosen.task).hasClasses)
        throw Error(
            "The model \"{}\" does not suit these labels: gpr is for numbers, the others for classes.",
            chosen.model);
    const std::vector<std::vector<int>>& sets = m_data->labels.sets;
    if (sets.empty() == traitsOf(chosen.task).hasSets || (paper && !sets.empty()))
        throw Error("Several classes an item need that task, and the interactive protocol. Choose both.");
    const std::vector<int>& truth = m_data->labels.rows;
    Random random(chosen.seed, repeat);
    if (!goalNamed(chosen.goal).asksChecks) {
        if (paper)
            throw Error("The paper's protocol trains a model. Choose the interactive one for this goal.");
        Settings settings = chosen;
        settings.seed = random.next();
        const auto map = nystromFor(settings, m_data->features);
        return simulateGoal(map ? map->apply(m_data->features, progress) : m_data->features, m_data->labels,
                            m_data->originals, settings, progress, goesOn);
    }
    const Split split = paper ? paperSplit(numeric ? std::vector(truth.size(), 0) : truth, random)
                              : interactiveSplit(m_data->originals, random);
    Settings settings = chosen;
    settings.seed = random.next();
    if (paper && !settings.c)
        settings.c = modelOf(settings).paperC;

    // The learner gets only the rows of its own side, and of the labels only the names of their classes.
    std::vector<ItemId> items = split.start;
    items.insert(items.end(), split.pool.begin(), split.pool.end());
    Dataset data = m_data->features.subset(items);
    Dataset testRows = m_data->features.subset(split.test);
    if (const auto map = nystromFor(settings, data)) {
        data = map->apply(data, progress);
        testRows = map->apply(testRows, progress);
    }
    RoundRequest request{.data = data,
                         .settings = settings,
                         .checkRows = &testRows,
                         .purpose = paper ? Purpose::Paper : Purpose::Simulation};
    if (!numeric)
        request.classIds = classesAmong(m_data->labels, items);
    request.examples.classCount = request.classIds.size();
    if (!numeric && request.classIds.size() < 2)
        throw Error("The training split holds only one class. Use more data, or another seed.");
    if (m_data->vectorMap && !paper) {
        std::vector<std::string> classes;
        classes.reserve(request.classIds.size());
        for (const ClassId id : request.classIds)
            classes.push_back(m_data->labels.classes[id]);
        request.leads = m_data->vectorMap->leads(m_data->features.subset(items), m_data->names, classes);
    }
    const auto answer = [&](ItemId row) {
        if (numeric)
            return m_data->numbers[truth[items[row]]];
        return double(std::ranges::find(request.classIds, truth[items[row]]) - request.classIds.begin());
    };
    for (ItemId row = 0; row < ItemId(items.size()); ++row) {
        if (std::size_t(row) < split.start.size())
            request.examples.add(row, answer(row));
        else
            request.pool.push_back(row);
    }
    const auto batch = [&](std::size_t labels) {
        return paper ? std::max<std::size_t>(1, (truth.size() + 50) / 100)
                     : std::max(settings.batch, labels / 10);
    };

    Run run{.testItems = split.test};
    const auto observe = [&](std::span<const RoundSummary> history) {
        const RoundSummary& round = history.back();
        if (!round.fitted)
            return true;
        run.curve.push_back(scoreRound(*m_data, split.test, round));
        // A rule that has fired is dropped, which spares the rest of the run its work.
        std::erase_if(settings.rules,
                      [&](const std::string& rule) { return noteVerdict(rule, history, settings, run); });
        return !goesOn || goesOn(run);
    };
    const auto has = [&](ItemId row, std::size_t position) {
        return std::ranges::binary_search(sets[truth[items[row]]], request.classIds[position]);
    };
    SimulatedAnnotator annotator{answer, batch, observe};
    if (!sets.empty())
        annotator.has = has;
    replay(request, annotator, progress);

    if (run.curve.empty())
        throw Error("The items are too alike to learn from: nearly all are exact duplicates.");
    run.all = run.curve.back();
    run.hpp = *std::ranges::max_element(
        run.curve, {}, [](const RunPoint& point) { return point.rmse ? -*point.rmse : point.score(); });
    for (const std::string& rule : settings.rules)
        run.stops[rule] = {run.all, false};
    if (settings.allRules)
        run.stops["all"] = std::ranges::max_element(run.stops, {}, [](const auto& entry) {
                               return entry.second.point.labels;
                           })->second;
    return run;
}

std::vector<Run> Simulation::runAll(const Settings& settings, std::size_t repeats,
                                    const Progress& progress) const
{
    std::vector<Run> runs(repeats);
    std::atomic<std::size_t> done = 0;
    parallelFor(repeats, [&](std::size_t repeat) {
        runs[repeat] = run(settings, repeat, {progress.stop});
        progress.step("Simulating", ++done, repeats);
    });
    return runs;
}

} // namespace plateau
