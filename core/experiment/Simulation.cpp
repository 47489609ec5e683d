#include "core/experiment/Simulation.h"

#include "core/base/Parallel.h"
#include "core/base/Random.h"
#include "core/experiment/Protocols.h"
#include "core/features/FeatureMap.h"
#include "core/goals/Goal.h"

#include <algorithm>
#include <atomic>
#include <cmath>

namespace plateau {

namespace {

/// In data that is fully labeled, an empty cell among sets can only mean "none of these".
void answerEmptyCells(GivenLabels& labels)
{
    if (labels.sets.empty() || 2 * labels.unlabeled > labels.rows.size())
        return;
    std::ranges::replace(labels.rows, -1, int(labels.sets.size()));
    labels.sets.emplace_back();
    labels.unlabeled = 0;
}

void checkLabelCounts(const SimulationData& data)
{
    const std::size_t rows = data.truth.size();
    if (!traitsOf(data.task).hasClasses) {
        if (rows < 10)
            throw Error("{} items are too few to simulate; it takes ten.", rows);
    } else if (data.classes.size() < 2) {
        throw Error("A simulation needs at least two classes. Check which column holds the labels.");
    } else if (data.classes.size() > std::min(classLimit, rows / 2)) {
        throw Error("{} items in {} classes are too few to simulate. Check which column holds the labels; if "
                    "they are numbers, use the model gpr.",
                    rows, data.classes.size());
    }
}

/// The labels of a data set, without its features.
SimulationData labeledData(const GivenLabels& labels, Task task, bool decimalComma)
{
    const TaskTraits& traits = traitsOf(task);
    if (labels.unlabeled > 0)
        throw Error(
            "A simulation needs a label on every item, but {} of {} have none. Name the label column, or "
            "remove those rows.",
            labels.unlabeled, labels.rows.size());
    SimulationData data{.task = task, .truth = traits.labelsOf(labels, decimalComma)};
    if (traits.hasClasses)
        data.classes = labels.classes;
    checkLabelCounts(data);
    return data;
}

std::shared_ptr<const SimulationData> checkedData(SimulationData data)
{
    const Dataset& features = data.features.items;
    const auto isFinite = [](const Label& label) {
        return !label.isNumber() || std::isfinite(label.number());
    };
    if (features.rows() < 10 || std::cmp_not_equal(features.rows(), data.truth.size()) ||
        !features.norms().allFinite() || !std::ranges::all_of(data.truth, isFinite))
        throw Error("A simulation needs ten rows of finite numbers or more, and a label for each.");
    checkLabelCounts(data);
    if (data.originals.empty())
        data.originals = itemsBetween(0, features.rows());
    return std::make_shared<const SimulationData>(std::move(data));
}

} // namespace

void RunPoint::setScore(const Measure& measure, double value)
{
    if (measure.key == accuracyMeasure.key)
        accuracy = value;
    else if (measure.key == closenessMeasure.key)
        closeness = value;
    else
        (measure.key == recallMeasure.key ? recall : measure.isShare ? microF1 : rmse) = value;
}

Protocol protocolNamed(std::string_view name)
{
    if (name != "interactive" && name != "paper")
        throw Error("There is no protocol \"{}\". Choose interactive or paper.", name);
    return name == "paper" ? Protocol::Paper : Protocol::Interactive;
}

Simulation::Simulation(const Table& table, Protocol protocol, const PictureLoader& pictures,
                       const Progress& progress, const Settings& settings)
    : m_protocol(protocol)
{
    GivenLabels labels = traitsOf(settings.task).given(table);
    answerEmptyCells(labels);
    const std::vector<std::size_t> column = columnsWith(table.columns, Role::Label);
    SimulationData data =
        labeledData(labels, settings.task, !column.empty() && table.columns[column.front()].decimalComma);
    Scaling scaling = protocol == Protocol::Paper ? Scaling::Unit : Scaling::Standard;
    if (ranksByTopic(settings, table.columns, table.rowCount()))
        scaling = Scaling::Topics;
    const FeatureMap map(table, pictures, progress, scaling);
    data.features.items = map.apply(table, pictures, progress);
    if (std::vector<GivenGuess> guesses = givenGuesses(table); !guesses.empty())
        data.features.guesses = std::make_shared<const Guesses>(Guesses{std::move(guesses)});
    data.originals = findOriginals(table);
    data.described = itemsLike(settings.description, map, table.columns, data.features.items);
    m_data = std::make_shared<const SimulationData>(std::move(data));
}

Simulation::Simulation(Dataset features, const GivenLabels& labels, Protocol protocol, Task task,
                       std::vector<ItemId> originals)
    : m_protocol(protocol)
{
    SimulationData data = labeledData(labels, task, false);
    data.features.items = std::move(features);
    data.originals = std::move(originals);
    m_data = checkedData(std::move(data));
}

Simulation::Simulation(SimulationData data, Protocol protocol)
    : m_protocol(protocol)
    , m_data(checkedData(std::move(data)))
{
}

Simulation Simulation::with(const ItemVectors& vectors) const
{
    auto data = std::make_shared<SimulationData>(*m_data);
    const VectorMap map(data->features.items, vectors);
    data->features = {.items = map.apply(data->features.items, vectors.items),
                      .vectorMap = map,
                      .names = {.classNames = vectors.classNames},
                      .guesses = m_data->features.guesses};
    Simulation other = *this;
    other.m_data = std::move(data);
    return other;
}

Run Simulation::run(const Settings& chosen, std::size_t repeat, const Progress& progress,
                    const std::function<bool(const Run&)>& goesOn) const
{
    validate(chosen);
    if (chosen.task != m_data->task)
        throw Error(
            "The settings are for labels that are {}, but these are {}. The model gpr is for numbers, and "
            "the others for classes.",
            traitsOf(chosen.task).answers, traitsOf(m_data->task).answers);
    refuseSettings(chosen, {"watch", "checks-now"}, "nobody watches a simulation");
    Settings settings = chosen;
    // No encoder suits a table, so `auto` may well have come to none.
    if (settings.encoder == automaticEncoder)
        settings.encoder = builtInEncoder;
    const Random random(settings.seed, repeat);
    const bool hasTarget = goalNamed(settings.goal).trial != nullptr;
    if (m_protocol == Protocol::Interactive)
        return (hasTarget ? pursueTarget : trainOnSplit)(*m_data, std::move(settings), random, progress,
                                                         goesOn);
    if (hasTarget || traitsOf(settings.task).hasSets)
        throw Error("The paper's protocol trains a model of one class or number for each item. Choose the "
                    "interactive one.");
    if (m_data->features.guesses)
        throw Error("The paper's protocol has no place for guesses. Choose the interactive one, or ignore "
                    "that column.");
    refuseSettings(settings, {"batch", "checks"},
                   "the paper's protocol has its own batches, and no check items");
    return followPaper(*m_data, std::move(settings), random, progress, goesOn);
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
