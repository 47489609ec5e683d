#include "core/experiment/Simulation.h"

#include "core/data/GivenLabels.h"
#include "core/data/Items.h"
#include "core/data/Parallel.h"
#include "core/features/FeatureMap.h"
#include "core/loop/History.h"
#include "core/loop/Registry.h"
#include "core/loop/Replay.h"
#include "core/loop/Split.h"

#include <algorithm>
#include <atomic>
#include <numeric>

namespace plateau {

struct SimulationData
{
    Dataset features;
    GivenLabels labels;
    std::vector<ItemId> originals;
};

namespace {

/// Records what a rule says of the run's last point. @return whether it fired.
bool noteVerdict(const std::string& rule, std::span<const RoundSummary> history, const Settings& settings,
                 Run& run)
{
    const RoundSummary& round = history.back();
    const Verdict verdict = ruleNamed(rule).create(settings)->evaluate(history);
    if (rule == "auto")
        run.curve.back().forecast = verdict.value;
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
                       const Progress& progress)
    : m_protocol(protocol)
{
    auto data = std::make_shared<SimulationData>();
    data->labels = givenLabels(table);
    if (data->labels.unlabeled > 0)
        throw Error(
            "A simulation needs a label on every item, but {} of {} have none. Name the label column, or "
            "remove those rows.",
            data->labels.unlabeled, table.rowCount());
    if (data->labels.classes.size() < 2)
        throw Error("A simulation needs at least two classes. Check which column holds the labels.");
    if (data->labels.classes.size() > std::min<std::size_t>(1000, table.rowCount() / 2))
        throw Error("{} items in {} classes are too few to simulate. Check which column holds the labels.",
                    table.rowCount(), data->labels.classes.size());
    const Scaling scaling = protocol == Protocol::Paper ? Scaling::Unit : Scaling::Standard;
    data->features = FeatureMap(table, pictures, progress, scaling).apply(table, pictures, progress);
    data->originals = findOriginals(table);
    m_data = std::move(data);
}

Run Simulation::run(const Settings& chosen, std::size_t repeat, const Progress& progress) const
{
    validate(chosen);
    const bool paper = m_protocol == Protocol::Paper;
    const std::vector<int>& truth = m_data->labels.rows;
    Random random(chosen.seed, repeat);
    const Split split = paper ? paperSplit(truth, random) : interactiveSplit(m_data->originals, random);
    Settings settings = chosen;
    settings.seed = random.next();
    if (paper && !settings.c)
        settings.c = settings.model == "svm" ? 3 : 10;

    // The learner gets only the rows of its own side, and of the labels only the names of their classes.
    std::vector<ItemId> items = split.start;
    items.insert(items.end(), split.pool.begin(), split.pool.end());
    const Dataset data = m_data->features.subset(items);
    const Dataset testRows = m_data->features.subset(split.test);
    RoundRequest request{.data = data,
                         .settings = settings,
                         .checkRows = &testRows,
                         .purpose = paper ? Purpose::Paper : Purpose::Simulation};
    for (const ItemId item : items)
        request.classIds.push_back(truth[item]);
    std::ranges::sort(request.classIds);
    request.classIds.erase(std::ranges::unique(request.classIds).begin(), request.classIds.end());
    request.examples.classCount = request.classIds.size();
    if (request.classIds.size() < 2)
        throw Error("The training split holds only one class. Use more data, or another seed.");
    const auto answer = [&](ItemId row) {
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
        Confusion confusion(m_data->labels.classes.size());
        for (std::size_t i = 0; i < split.test.size(); ++i)
            confusion.add(std::size_t(truth[split.test[i]]), std::size_t(round.checkPredictions[i]));
        run.curve.push_back({round.labels, confusion.accuracy(), confusion.macroF1(), round.stability});
        // A rule that has fired is dropped, which spares the rest of the run its work.
        std::erase_if(settings.rules,
                      [&](const std::string& rule) { return noteVerdict(rule, history, settings, run); });
        return true;
    };
    replay(request, {answer, batch, observe}, progress);

    run.all = run.curve.back();
    run.hpp = *std::ranges::max_element(run.curve, {}, &RunPoint::accuracy);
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
