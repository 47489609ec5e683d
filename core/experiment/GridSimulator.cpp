#include "core/experiment/GridSimulator.h"

#include "core/stream/StreamSimulation.h"

#include <algorithm>
#include <ctime>

namespace plateau {
namespace {

double threadSeconds()
{
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return double(time.tv_sec) + 1e-9 * double(time.tv_nsec);
}

RunResult simulateStream(const StreamSimulation& simulation, const StreamOptions& options, RunId id,
                         const Progress& progress)
{
    const auto pointOf = [](const StreamPoint& point) {
        return RunPoint{.labels = point.labels, .accuracy = point.accuracy, .macroF1 = point.macroF1};
    };
    const double start = threadSeconds();
    const StreamRun stream = simulation.run(options, id.repeat, progress);
    RunResult result{.id = id, .offered = stream.end.seen};
    result.seconds[allRow] = threadSeconds() - start;
    Run& run = result.run;
    for (const StreamPoint& point : stream.curve)
        run.curve.push_back(pointOf(point));
    run.all = pointOf(stream.end);
    run.hpp = std::ranges::max(run.curve, {}, &RunPoint::accuracy);
    const RunPoint stable = pointOf(stream.stable.value_or(stream.end));
    run.stops["stable"] = {stable, stream.stable.has_value()};
    // That stop may lie between the points of the curve.
    if (stable.accuracy > run.hpp.accuracy)
        run.hpp = stable;
    return result;
}

} // namespace

RunResult simulatePool(const Simulation& simulation, const Settings& settings, bool timeAlone, RunId id,
                       const Progress& progress)
{
    std::map<std::size_t, double> byLabels;
    double start = threadSeconds();
    RunResult result{.id = id};
    result.run = simulation.run(settings, id.repeat, progress, [&](const Run& run) {
        byLabels[run.curve.back().labels] = threadSeconds() - start;
        return true;
    });
    result.run.testItems.clear();
    result.run.answered.clear();
    result.offered = result.run.all.labels;
    // A goal's run ends at its stop, which lies between two rounds.
    if (result.run.items) {
        result.seconds["goal"] = threadSeconds() - start;
        return result;
    }
    byLabels.try_emplace(result.run.all.labels, threadSeconds() - start);
    result.seconds[hppRow] = byLabels[result.run.hpp.labels];
    result.seconds[allRow] = byLabels[result.run.all.labels];
    for (const auto& [rule, stop] : result.run.stops) {
        result.seconds[rule] = byLabels[stop.point.labels];
        if (timeAlone) {
            Settings alone = settings;
            alone.rules = {rule};
            start = threadSeconds();
            (void)simulation.run(withoutIdle(alone), id.repeat, progress,
                                 [](const Run& run) { return run.stops.empty(); });
            result.seconds[rule] = threadSeconds() - start;
        }
    }
    return result;
}

GridSimulator gridSimulator(const ExperimentGrid& grid, const Table& table, const PictureLoader& pictures,
                            const Progress& progress, const ItemVectors* vectors, const std::string& goal)
{
    if (grid.isStream()) {
        const auto stream = std::make_shared<const StreamSimulation>(table, false);
        return [&grid, stream](const GridCell& cell, RunId id, const Progress& own) {
            return simulateStream(*stream, {.learner = cell.model, .rate = grid.rate, .seed = grid.seed}, id,
                                  own);
        };
    }
    Settings settings = settingsOf(grid, cellsOf(grid).front());
    settings.encoder = vectors ? automaticEncoder : builtInEncoder;
    settings.goal = goal;
    Simulation simulation(table, protocolNamed(grid.protocol), pictures, progress, settings);
    if (vectors)
        simulation = simulation.with(*vectors);
    return [&grid, simulation](const GridCell& cell, RunId id, const Progress& own) {
        return simulatePool(simulation, settingsOf(grid, cell), grid.timeAlone, id, own);
    };
}

} // namespace plateau
