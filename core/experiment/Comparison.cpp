#include "core/experiment/Comparison.h"

#include <algorithm>
#include <cmath>

namespace plateau {
namespace {

/// A model's score holds until the next one is fitted.
double meanScore(const std::vector<RunPoint>& curve, LabelRange range)
{
    range.high = std::max(range.high, range.low + 1);
    double sum = 0;
    for (std::size_t at = 0; at < curve.size(); ++at) {
        const std::size_t from = std::clamp(curve[at].labels, range.low, range.high);
        const std::size_t to =
            at + 1 < curve.size() ? std::clamp(curve[at + 1].labels, range.low, range.high) : range.high;
        sum += curve[at].score() * double(to - from);
    }
    return sum / double(range.high - range.low);
}

double usualLevel(std::span<const CellSummary* const> cells)
{
    std::vector<double> ends(cells.size());
    std::ranges::transform(cells, ends.begin(),
                           [](const CellSummary* cell) { return cell->curve.back().score.mean; });
    return cells.front()->isRmse ? 1.05 * std::ranges::max(ends)
                                 : std::floor(1000 * std::ranges::min(ends) - 10 + 1e-6) / 1000;
}

Comparison compareAlike(std::span<const CellSummary* const> cells, std::optional<double> level)
{
    Comparison result{cells.front()->measure, level.value_or(usualLevel(cells)), {0, SIZE_MAX}};
    const double sign = result.measure.isShare ? 1 : -1;
    for (const CellSummary* cell : cells) {
        for (const auto& [repeat, curve] : cell->curves)
            result.labels = {std::max(result.labels.low, curve.front().labels),
                             std::min(result.labels.high, curve.back().labels)};
    }
    for (const CellSummary* cell : cells) {
        std::vector<double> areas;
        std::vector<double> needed;
        for (const auto& [repeat, curve] : cell->curves) {
            areas.push_back(meanScore(curve, result.labels));
            const auto reaches = [&](const RunPoint& point) {
                return sign * point.score() >= sign * result.level;
            };
            if (const auto first = std::ranges::find_if(curve, reaches); first != curve.end())
                needed.push_back(double(first->labels));
        }
        result.methods.push_back(
            {cell, estimateMean(areas), needed.size(),
             needed.size() == areas.size() ? std::optional(estimateMean(needed)) : std::nullopt});
    }
    std::ranges::stable_sort(result.methods, std::greater(),
                             [&](const MethodStanding& each) { return sign * each.area.mean; });
    const auto& best = result.methods.front().cell->curves;
    for (MethodStanding& method : std::span(result.methods).subspan(1)) {
        std::vector<double> differences;
        for (const auto& [repeat, curve] : method.cell->curves) {
            if (best.contains(repeat))
                differences.push_back(
                    sign * (meanScore(best.at(repeat), result.labels) - meanScore(curve, result.labels)));
        }
        if (differences.size() > 1)
            method.behind = estimateMean(differences);
    }
    return result;
}

std::string scoreFigure(const Comparison& comparison, double value)
{
    return comparison.measure.isShare ? fmt::format("{:.2f}", 100 * value) : fmt::format("{:.3g}", value);
}

} // namespace

std::vector<Comparison> compareMethods(std::span<const CellSummary* const> cells, std::optional<double> level)
{
    std::vector<const CellSummary*> rest(cells.begin(), cells.end());
    std::erase_if(rest, [](const CellSummary* cell) { return cell->curve.empty(); });
    std::vector<Comparison> comparisons;
    for (auto first = rest.begin(); first != rest.end();) {
        const auto end =
            std::stable_partition(first, rest.end(), [goal = (*first)->cell.goal](const CellSummary* cell) {
                return cell->cell.goal == goal;
            });
        comparisons.push_back(compareAlike({first, end}, level));
        first = end;
    }
    return comparisons;
}

std::string verdictOf(const ExperimentGrid& grid, const Comparison& comparison)
{
    if (comparison.methods.size() < 2)
        return {};
    const MethodStanding& second = comparison.methods[1];
    const std::string first = cellTitle(grid, comparison.methods.front().cell->cell);
    const std::string next = cellTitle(grid, second.cell->cell);
    if (!second.behind)
        return fmt::format("“{}” leads, but it takes two repeats to tell that from luck.", first);
    const std::string lead = fmt::format(
        "{} {} (95% interval {} to {})", scoreFigure(comparison, second.behind->mean),
        comparison.measure.isShare ? fmt::format("points of mean {}", comparison.measure.name)
                                   : "in mean RMSE",
        scoreFigure(comparison, second.behind->low()), scoreFigure(comparison, second.behind->high()));
    if (!second.isClearlyBehind())
        return fmt::format("No clear difference between “{}” and “{}”: the first leads by {}.", first, next,
                           lead);
    if (!std::ranges::all_of(std::span(comparison.methods).subspan(1), &MethodStanding::isClearlyBehind))
        return fmt::format("“{}” is ahead of “{}” by {}, but not clearly ahead of every method.", first, next,
                           lead);
    return fmt::format("“{}” is best, ahead of “{}” by {}.", first, next, lead);
}

std::vector<std::vector<std::string>> standingsTable(const ExperimentGrid& grid, const Comparison& comparison)
{
    const std::string level = comparison.measure.isShare ? fmt::format("{:.1f}%", 100 * comparison.level)
                                                         : scoreFigure(comparison, comparison.level);
    std::vector<std::vector<std::string>> table{
        {"Method", "Area under the curve", "Labels to " + level, "Behind the best", "Result"}};
    for (const MethodStanding& method : comparison.methods) {
        const bool hasMargin = method.cell->runs > 1;
        const auto score = [&](MeanEstimate value) {
            return scoreFigure(comparison, value.mean) +
                   (hasMargin ? " ± " + scoreFigure(comparison, value.margin) : "");
        };
        std::string needed = fmt::format("reached in {} of {}", method.reached, method.cell->runs);
        if (const auto& labels = method.labelsNeeded)
            needed = fmt::format("{:.0f}", labels->mean) +
                     (hasMargin ? fmt::format(" ± {:.0f}", labels->margin) : "");
        std::string result = !method.behind             ? "too few repeats"
                             : method.isClearlyBehind() ? "worse"
                                                        : "no clear difference";
        if (table.size() == 1)
            result = comparison.methods.size() > 1 ? "leads" : "";
        table.push_back({cellTitle(grid, method.cell->cell), score(method.area), needed,
                         method.behind ? score(*method.behind) : "", result});
    }
    return table;
}

} // namespace plateau
