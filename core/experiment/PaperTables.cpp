#include "core/experiment/PaperTables.h"

#include <algorithm>
#include <array>

namespace plateau {
namespace {

constexpr std::array paperSets{"biodeg",    "clave",     "ionosphere", "spambase", "wdbc",
                               "letter-dp", "letter-ef", "letter-mn",  "letter-uv"};

struct PaperMethod
{
    const char* model;
    const char* sampler;
    const char* title;
    std::array<double, paperSets.size()> etas;
    bool comparesQuire = false; ///< The paper sets this method beside the QUIRE rule too.
};

constexpr std::array<PaperMethod, 4> paperMethods{{
    {"lr", "us", "LR with US", {0.5, 1, 0.5, 0.5, 1, 0.5, 0.5, 1, 0.5}},
    {"svm", "us", "SVM with US", {1, 1, 2, 1, 2, 2, 2, 2, 2}, true},
    {"lr", "emc", "LR with EMC", {0.5, 1, 1, 0.2, 0.5, 1, 1, 0.5, 0.5}},
    {"svm", "emc", "SVM with EMC", {1.5, 2.5, 1, 0.2, 1.5, 2, 2, 2, 1.5}, true},
}};

ExperimentGrid paperGrid(const PaperMethod& method, std::size_t repeats)
{
    ExperimentGrid grid{.protocol = "paper",
                        .models = {method.model},
                        .samplers = {method.sampler},
                        .rules = {"ms", "sp", "grad", "ou", "mc", "me"},
                        .repeats = repeats};
    if (method.comparesQuire)
        grid.rules.emplace_back("quire");
    grid.rules.emplace_back("auto");
    return grid;
}

ReportTable paperStopsTable(const ExperimentGrid& grid, std::span<const CellSummary> cells)
{
    ReportTable table;
    table.push_back({"Data", "Initial", "HPP", "All"});
    table.back().insert(table.back().end(), grid.rules.begin(), grid.rules.end());
    const auto pair = [](double size, double accuracy) {
        return fmt::format("{:.1f} / {:.2f}", size, 100 * accuracy);
    };
    const std::size_t rules = grid.rules.size();
    std::vector<std::vector<double>> sizes(rules);
    std::vector<std::vector<double>> losses(rules);
    std::vector<std::vector<double>> shares(rules);
    for (const CellSummary& cell : cells) {
        if (cell.curve.empty())
            continue;
        table.push_back({grid.data[cell.cell.data].title(),
                         pair(cell.curve.front().labels, cell.curve.front().score.mean)});
        for (const StopSummary& stop : std::span(cell.stops).subspan(rules))
            table.back().push_back(pair(stop.labels.mean, stop.score.mean));
        for (std::size_t at = 0; at < rules; ++at) {
            sizes[at].push_back(cell.stops[at].deltaSize.mean);
            losses[at].push_back(cell.stops[at].deltaAcc.mean);
            shares[at].push_back(1 - cell.stops[at].saved.mean);
            table.back().push_back(pair(sizes[at].back(), losses[at].back()));
        }
    }
    if (table.size() > 2) {
        table.push_back({"mean", "", "", ""});
        for (std::size_t at = 0; at < rules; ++at)
            table.back().push_back(pair(estimateMean(sizes[at]).mean, estimateMean(losses[at]).mean));
        table.push_back({"labels used", "", "", ""});
        for (const std::vector<double>& share : shares)
            table.back().push_back(fmt::format("{:.0f}%", 100 * estimateMean(share).mean));
    }
    return table;
}

ReportTable paperTimesTable(const ExperimentGrid& grid, std::span<const CellSummary> cells)
{
    ReportTable table(1, {"Data"});
    table.back().insert(table.back().end(), grid.rules.begin(), grid.rules.end());
    for (const CellSummary& cell : cells) {
        if (cell.stops.empty())
            continue;
        table.emplace_back(1, grid.data[cell.cell.data].title());
        for (const StopSummary& stop : std::span(cell.stops).first(grid.rules.size()))
            table.back().push_back(stop.seconds ? fmt::format("{:.3f}", stop.seconds->mean) : "");
    }
    return table;
}

} // namespace

std::vector<PaperExperiment> uciExperiments(const std::string& folder, std::size_t repeats)
{
    std::vector<PaperExperiment> experiments;
    for (const PaperMethod& method : paperMethods) {
        const std::size_t number = experiments.size() + 1;
        ExperimentGrid grid = paperGrid(method, repeats);

        for (std::size_t at = 0; at < paperSets.size(); ++at)
            grid.data.push_back({.path = fmt::format("{}/{}.csv", folder, paperSets[at]),
                                 .name = paperSets[at],
                                 .eta = method.etas[at],
                                 .labelColumn = "label"});
        experiments.push_back({fmt::format("table{}", number), fmt::format("Table {}", number), grid});
    }
    ExperimentGrid timed = experiments[1].grid;
    timed.timeAlone = true;
    timed.repeats = std::min<std::size_t>(repeats, 5);
    experiments.push_back({"table5", "Table 5", timed});
    return experiments;
}

PaperExperiment imageExperiment(const std::string& folder, const std::vector<std::string>& classes,
                                std::size_t repeats)
{
    if (classes.size() < 2 || classes.size() > 20)
        throw Error("{} has {} classes, but pairs are made of 2 to 20. Put each class in a subfolder.",
                    folder, classes.size());
    ExperimentGrid grid = paperGrid(paperMethods[1], repeats);
    grid.models = {"lr", "svm"};
    grid.samplers = {"us", "emc"};
    for (std::size_t first = 0; first < classes.size(); ++first) {
        for (std::size_t second = first + 1; second < classes.size(); ++second)
            grid.data.push_back({.path = folder,
                                 .name = classes[first] + " vs " + classes[second],
                                 .classes = {classes[first], classes[second]}});
    }
    return {"images", "Images", grid};
}

std::string paperTables(const PaperExperiment& experiment, const GridSummary& summary)
{
    const ExperimentGrid& grid = experiment.grid;
    std::string text;
    for (const PaperMethod& method : paperMethods) {
        std::vector<CellSummary> cells;
        std::ranges::copy_if(summary.cells, std::back_inserter(cells), [&](const CellSummary& cell) {
            return cell.cell.model == method.model && cell.cell.sampler == method.sampler;
        });
        if (!cells.empty())
            text +=
                fmt::format("\n## {}: {}{}\n\n{}", experiment.title,
                            grid.timeAlone ? "CPU seconds up to the stop, " : "", method.title,
                            markdownTable((grid.timeAlone ? paperTimesTable : paperStopsTable)(grid, cells)));
    }
    return text;
}

} // namespace plateau
