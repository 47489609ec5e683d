#include "core/experiment/GridSummary.h"

#include <boost/math/distributions/students_t.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace plateau {
namespace {

/// Long doubles would only lengthen the build.
using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
using CellRuns = std::vector<const RunResult*>;

/// Runs may be scored at different label counts. Each gives the model that it had at those of the longest.
std::vector<MeanPoint> meanCurve(const CellRuns& runs)
{
    const RunResult* longest = std::ranges::max(runs, {}, [](const RunResult* result) {
        return result->run.curve.empty() ? 0 : result->run.curve.back().labels;
    });
    std::vector<MeanPoint> curve;
    for (const RunPoint& point : longest->run.curve) {
        std::vector<double> scores;
        for (const RunResult* result : runs) {
            const auto after =
                std::ranges::upper_bound(result->run.curve, point.labels, {}, &RunPoint::labels);
            if (after != result->run.curve.begin())
                scores.push_back(std::prev(after)->score());
        }
        if (scores.size() == runs.size())
            curve.push_back({double(point.labels), estimateMean(scores)});
    }
    return curve;
}

RunStop stopCalled(const Run& run, const std::string& rule)
{
    if (rule == hppRow)
        return {run.hpp, true};
    const auto found = run.stops.find(rule);
    return found == run.stops.end() ? RunStop{run.all, rule == allRow} : found->second;
}

StopSummary summarizeStop(const CellRuns& runs, const std::string& rule)
{
    StopSummary summary{.rule = rule};
    std::vector<double> labels;
    std::vector<double> scores;
    std::vector<double> extra;
    std::vector<double> lost;
    std::vector<double> saved;
    std::vector<double> seconds;
    for (const RunResult* result : runs) {
        const auto [point, fired] = stopCalled(result->run, rule);
        const RunPoint& best = result->run.hpp;
        summary.fired += fired ? 1 : 0;
        labels.push_back(double(point.labels));
        scores.push_back(point.score());
        extra.push_back(double(point.labels) - double(best.labels));
        lost.push_back(std::abs(best.score() - point.score()));
        saved.push_back(1 - double(point.labels) /
                                double(std::max({result->offered, result->run.all.labels, std::size_t(1)})));
        if (const auto time = result->seconds.find(rule); time != result->seconds.end())
            seconds.push_back(time->second);
    }
    summary.labels = estimateMean(labels);
    summary.score = estimateMean(scores);
    summary.deltaSize = estimateMean(extra);
    summary.deltaAcc = estimateMean(lost);
    summary.saved = estimateMean(saved);
    if (!seconds.empty())
        summary.seconds = estimateMean(seconds);
    return summary;
}

} // namespace

MeanEstimate estimateMean(std::span<const double> values)
{
    if (values.size() < 2)
        return {values.empty() ? 0 : values.front(), 0};
    const auto count = double(values.size());
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
    double squares = 0;
    for (const double value : values)
        squares += (value - mean) * (value - mean);
    const double t = quantile(boost::math::students_t_distribution<double, InDoubles>(count - 1), 0.975);
    return {mean, t * std::sqrt(squares / (count - 1) / count)};
}

Measure sharedMeasure(std::span<const CellSummary* const> cells)
{
    std::optional<Measure> shared;
    for (const CellSummary* cell : cells) {
        if (cell->runs > 0)
            shared = !shared || shared->key == cell->measure.key ? cell->measure
                                                                 : Measure{"score", "score", "Score"};
    }
    return shared.value_or(accuracyMeasure);
}

std::vector<const CellSummary*> pointersTo(std::span<const CellSummary> cells)
{
    std::vector<const CellSummary*> pointers(cells.size());
    std::ranges::transform(cells, pointers.begin(), [](const CellSummary& cell) { return &cell; });
    return pointers;
}

GridSummary summarize(const ExperimentGrid& grid, std::span<const RunResult> results)
{
    const std::vector<GridCell> cells = cellsOf(grid);
    // Summing in the order of the repeats gives the same digits whichever run finished first.
    std::vector<CellRuns> byCell(cells.size(), CellRuns(grid.repeats));
    for (const RunResult& result : results) {
        if (result.id.cell < cells.size() && result.id.repeat < grid.repeats)
            byCell[result.id.cell][result.id.repeat] = &result;
    }
    GridSummary summary;
    for (std::size_t at = 0; at < cells.size(); ++at) {
        CellRuns& runs = byCell[at];
        for (std::size_t repeat = 0; repeat < grid.repeats; ++repeat) {
            if (!runs[repeat])
                summary.missing.push_back({at, repeat});
        }
        std::erase(runs, nullptr);
        summary.cells.push_back({.cell = cells[at], .runs = runs.size()});
        if (runs.empty())
            continue;
        CellSummary& cell = summary.cells.back();
        cell.isRmse = runs.front()->run.all.rmse.has_value();
        const RunPoint& last = runs.front()->run.all;
        cell.measure = last.measure();
        for (const RunResult* result : runs)
            cell.curves[result->id.repeat] = result->run.curve;
        std::vector<std::string> rows = grid.isStream() ? std::vector<std::string>{"stable"} : grid.rules;
        if (runs.front()->run.items)
            rows = {"goal"};
        rows.insert(rows.end(), {hppRow, allRow});
        cell.curve = meanCurve(runs);
        for (const std::string& rule : rows)
            cell.stops.push_back(summarizeStop(runs, rule));
    }
    return summary;
}

} // namespace plateau
