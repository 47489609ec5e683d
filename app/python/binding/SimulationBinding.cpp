#include "app/python/binding/Binding.h"

#include "core/base/Parallel.h"
#include "core/experiment/Comparison.h"
#include "core/experiment/GridSimulator.h"

namespace plateau::python {
namespace {

/// As in docs/experiments.md.
py::dict pointDict(const RunPoint& point)
{
    const py::dict fields("labels"_a = point.labels, "stability"_a = point.stability);
    fields[py::str(point.measure().key)] = point.score();
    if (!point.rmse && !point.recall)
        fields["macro_f1"] = point.macroF1;
    if (point.forecast)
        fields["forecast"] = point.forecast;
    return fields;
}

py::dict resultDict(const RunResult& result)
{
    py::list curve;
    for (const RunPoint& point : result.run.curve)
        curve.append(pointDict(point));
    const py::dict stops;
    for (const auto& [rule, stop] : result.run.stops)
        stops[py::str(rule)] = py::dict("fired"_a = stop.fired, **pointDict(stop.point));
    const py::dict run("curve"_a = curve, "hpp"_a = pointDict(result.run.hpp),
                       "all"_a = pointDict(result.run.all), "stops"_a = stops, "items"_a = result.run.items,
                       "eta"_a = result.run.eta);
    return py::dict("cell"_a = result.id.cell, "repeat"_a = result.id.repeat, "offered"_a = result.offered,
                    "run"_a = run, "cpu_seconds"_a = result.seconds);
}

py::dict standingDict(const ExperimentGrid& grid, const MethodStanding& standing)
{
    const auto withMargin = [](const std::optional<MeanEstimate>& estimate) {
        return estimate ? std::optional(std::pair(estimate->mean, estimate->margin)) : std::nullopt;
    };
    std::map<std::string, std::vector<double>> curve;
    for (const MeanPoint& point : standing.cell->curve) {
        curve["labels"].push_back(point.labels);
        curve["value"].push_back(point.score.mean);
        curve["low"].push_back(point.score.low());
        curve["high"].push_back(point.score.high());
    }
    const py::dict stops;
    for (const StopSummary& stop : standing.cell->stops)
        stops[py::str(stop.rule)] =
            py::dict("labels"_a = stop.labels.mean, "score"_a = stop.score.mean, "fired"_a = stop.fired);
    const GridCell& cell = standing.cell->cell;
    return py::dict("name"_a = cellTitle(grid, cell), "model"_a = cell.model, "sampler"_a = cell.sampler,
                    "curve"_a = curve, "stops"_a = stops, "area"_a = withMargin(standing.area),
                    "labels_needed"_a = withMargin(standing.labelsNeeded),
                    "behind"_a = withMargin(standing.behind));
}

/// Runs every model with every sampler. @param begin is called once all is known to be valid.
py::dict runPythonGrid(const Simulation& simulation, const ExperimentGrid& grid, const Settings& base,
                       const py::function& begin, const py::function& take)
{
    checkGrid(grid);
    const std::vector<GridCell> cells = cellsOf(grid);
    std::vector<Settings> settings(cells.size(), base);
    for (std::size_t at = 0; at < cells.size(); ++at) {
        settings[at].model = cells[at].model;
        settings[at].sampler = cells[at].sampler;
        validate(settings[at]);
    }
    begin();
    const std::vector<RunId> ids = runsOf(grid);
    std::vector<RunResult> results(ids.size());
    runInterruptibly([&](const Progress& progress) {
        parallelFor(ids.size(), [&](std::size_t at) {
            results[at] = simulatePool(simulation, settings[ids[at].cell], false, ids[at], progress);
            const py::gil_scoped_acquire gil;
            take(resultDict(results[at]));
        });
    });
    const GridSummary summary = summarize(grid, results);
    const Comparison comparison = compareMethods(pointersTo(summary.cells)).at(0);
    py::list methods;
    for (const MethodStanding& standing : comparison.methods)
        methods.append(standingDict(grid, standing));
    return py::dict("methods"_a = methods, "measure"_a = comparison.measure.title,
                    "level"_a = comparison.level, "verdict"_a = verdictOf(grid, comparison));
}

} // namespace

void bindSimulation(py::module_& module)
{
    py::class_<ExperimentGrid>(module, "Grid")
        .def(py::init([](const Settings& settings, const std::string& protocol,
                         std::vector<std::string> models, std::vector<std::string> samplers,
                         std::vector<std::string> own, std::size_t repeats) {
            return ExperimentGrid{.protocol = protocol,
                                  .data = {{.path = "data"}},
                                  .models = std::move(models),
                                  .kernels = {settings.kernel},
                                  .samplers = std::move(samplers),
                                  .rules = settings.rules,
                                  .repeats = repeats,
                                  .seed = settings.seed,
                                  .goals = {settings.goal},
                                  .labelSets = traitsOf(settings.task).hasSets,
                                  .own = std::move(own)};
        }));

    py::class_<Simulation>(module, "Simulation")
        .def(py::init([](const ItemFeatures& features, std::vector<std::string> classes,
                         std::vector<int> rows, std::vector<std::vector<int>> sets,
                         const std::string& protocol, const Settings& settings) {
            GivenLabels labels{
                .classes = std::move(classes), .rows = std::move(rows), .sets = std::move(sets)};
            labels.counts.resize(labels.classes.size());
            for (const int row : labels.rows) {
                for (const int position : labels.sets.empty() ? std::vector{row} : labels.sets.at(row))
                    ++labels.counts.at(position);
            }
            return Simulation(features.rows, labels, protocolNamed(protocol), settings.task,
                              features.originals);
        }))
        .def("run", &runPythonGrid);
}

} // namespace plateau::python
