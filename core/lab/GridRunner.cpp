#include "core/lab/GridRunner.h"

#include "core/base/Parallel.h"
#include "core/encoders/Recommendation.h"
#include "core/encoders/SourceVectors.h"
#include "core/experiment/GridSimulator.h"
#include "core/goals/Goal.h"
#include "core/io/images/Pictures.h"
#include "core/lab/GridSources.h"
#include "core/lab/ResultFolder.h"

#include <algorithm>
#include <mutex>

namespace plateau {

namespace {

GridSimulator simulatorFor(const ExperimentGrid& grid, const Source& source, const GridCell& cell,
                           const Progress& progress)
{
    const std::string encoder = prepareEncoder(cell.encoder, source.table, progress);
    const std::optional<ItemVectors> vectors = sourceVectors(encoder, source, progress);
    return gridSimulator(grid, source.table, pictureLoader(imageFolderOf(source)), progress,
                         vectors ? &*vectors : nullptr, cell.goal);
}

} // namespace

GridOutcome runGrid(const ExperimentGrid& grid, const QString& folder, Shard shard,
                    const std::function<void(const RunResult&)>& onResult, const Progress& progress,
                    const QStringList& earlier)
{
    checkGrid(grid);
    if (grid.own)
        throw Error("The runs of this grid are done by the program that wrote it. Run that again.");
    std::vector<RunId> runs = runsOf(grid, shard);
    const std::vector<GridCell> cells = cellsOf(grid);
    GridOutcome outcome;
    const std::vector<Source> sources = readGridSources(grid, outcome.warnings, progress);
    QStringList prints;
    for (const Source& source : sources)
        prints << sourcePrint(source, progress);

    // A new folder is claimed only once the data is known to suit, so that it can be mended and run again.
    std::optional<ResultFolder> results;
    if (isResultFolder(folder)) {
        results = ResultFolder::claim(folder, grid, prints);
        outcome.kept = std::erase_if(runs, [&](RunId id) { return results->read(id).has_value(); });
    }
    // A search has features of its own.
    const auto keyOf = [](const GridCell& cell) {
        return std::tuple(cell.data, cell.encoder, goalNamed(cell.goal).likesTopics);
    };
    std::map<decltype(keyOf({})), GridSimulator> simulators;
    for (const RunId id : runs) {
        const std::size_t data = cells[id.cell].data;
        try {
            if (GridSimulator& simulator = simulators[keyOf(cells[id.cell])]; !simulator)
                simulator = simulatorFor(grid, sources[data], cells[id.cell], progress);
        } catch (const Error& error) {
            throw Error("{}: {}", grid.data[data].path, error.what());
        }
    }
    if (!results)
        results = ResultFolder::claim(folder, grid, prints);

    outcome.kept += runs.size();
    for (const QString& path : earlier) {
        progress.check();
        std::optional<ResultFolder> other;
        try {
            other.emplace(path);
        } catch (const Error&) {
            continue;
        }
        results->borrow(*other, runs, onResult);
    }
    outcome.kept -= runs.size();

    std::mutex mutex;
    std::map<std::size_t, std::string> failures;
    progress.step(simulatingStage, outcome.kept, outcome.kept + runs.size());
    // With a count of one, a run's inner loops would spread to threads whose time is not counted.
    parallelFor(std::max<std::size_t>(2, runs.size()), [&](std::size_t at) {
        if (at >= runs.size())
            return;
        progress.check();
        const GridCell& cell = cells[runs[at].cell];
        RunResult result;
        try {
            result = simulators.at(keyOf(cell))(cell, runs[at], {progress.stop, {}});
        } catch (const Error& error) {
            // One unlucky split must not hold back the rest of a long grid.
            const std::scoped_lock lock(mutex);
            failures[at] = fmt::format("{}, {}, repeat {}: {}", grid.data[cell.data].title(), cell.method(),
                                       runs[at].repeat, error.what());
            return;
        }
        results->write(result);
        const std::scoped_lock lock(mutex);
        if (onResult)
            onResult(result);
        progress.step(simulatingStage, outcome.kept + ++outcome.ran, outcome.kept + runs.size());
    });
    if (!failures.empty())
        throw Error("{} Runs that failed: {} of {}.{}", failures.begin()->second, failures.size(),
                    outcome.kept + runs.size(),
                    outcome.kept + outcome.ran > 0 ? " The others are saved." : "");
    return outcome;
}

GridResults loadResults(const QString& folder)
{
    const ResultFolder saved(folder);
    GridResults results{saved.grid(), {}};
    const std::size_t cells = cellsOf(results.grid).size();
    for (std::size_t cell = 0; cell < cells; ++cell) {
        for (std::size_t repeat = 0; repeat < results.grid.repeats; ++repeat) {
            if (auto result = saved.read({cell, repeat}))
                results.runs.push_back(std::move(*result));
        }
    }
    return results;
}

} // namespace plateau
