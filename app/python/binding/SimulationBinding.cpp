#include "app/python/binding/Binding.h"

#include "core/base/Parallel.h"
#include "core/experiment/Comparison.h"
#include "core/experiment/GridSimulator.h"
#include "core/experiment/Protocols.h"
#include "core/lab/GridFile.h"
#include "core/lab/ResultFolder.h"
#include "core/lab/RunJson.h"

#include <QJsonDocument>

namespace plateau::python {
namespace {

/// As in docs/lab.md.
py::dict resultDict(const RunResult& result)
{
    const std::string run = QJsonDocument(runJson(result.run)).toJson().toStdString();
    return py::dict("cell"_a = result.id.cell, "repeat"_a = result.id.repeat, "offered"_a = result.offered,
                    "run"_a = py::module_::import("json").attr("loads")(run),
                    "cpu_seconds"_a = result.seconds);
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

} // namespace

py::dict simulateGrid(const ItemFeatures& features, const py::list& classes, const py::list& labels,
                      const Settings& base, const std::string& gridText, const std::string& out)
{
    const QString folder = QString::fromStdString(out);
    const ExperimentGrid grid =
        gridFromJson(QJsonDocument::fromJson(QByteArray::fromStdString(gridText)).object(), folder);
    checkGridSettings(grid);
    const LabelCoder coder(base.task, classes);
    SimulationData data{features.topics ? *features.topics : features.loop,
                        base.task,
                        coder.names(),
                        {},
                        features.originals,
                        features.described};
    data.features.guesses = features.loop.guesses;
    for (const py::handle label : labels)
        data.truth.push_back(coder.labelOf(label));
    const Simulation simulation(std::move(data), protocolNamed(grid.protocol));

    const std::vector<GridCell> cells = cellsOf(grid);
    const std::vector<RunId> ids = runsOf(grid);
    std::vector<RunResult> results(ids.size());
    runInterruptibly([&](const Progress& progress) {
        parallelFor(ids.size(), [&](std::size_t at) {
            Settings settings = base;
            settings.model = cells[ids[at].cell].model;
            settings.sampler = cells[ids[at].cell].sampler;
            results[at] = simulatePool(simulation, withoutIdle(settings), false, ids[at], progress);
            // The folder is made only now, so that a call that is refused can be mended and run again.
            if (!folder.isEmpty())
                ResultFolder::claim(folder, grid, {}).write(results[at]);
        });
    });
    const GridSummary summary = summarize(grid, results);
    const Comparison comparison = compareMethods(pointersTo(summary.cells)).at(0);
    return py::dict("methods"_a = listOf(comparison.methods, std::bind_front(standingDict, std::cref(grid))),
                    "measure"_a = comparison.measure.title, "level"_a = comparison.level,
                    "verdict"_a = verdictOf(grid, comparison), "runs"_a = listOf(results, resultDict));
}

} // namespace plateau::python
