#pragma once

#include "core/experiment/GridSummary.h"
#include "core/wording/ChartData.h"

namespace plateau {

[[nodiscard]] bool isBaselineCell(const GridCell& cell);

/// A cell's mean curve in its band. A method has the same colour and dashes in every chart of a grid.
[[nodiscard]] ChartData::Line methodLine(const ExperimentGrid& grid, const CellSummary& cell);

/// Adds a mark on the cell's curve for the best point, and for each rule that fired, at its mean labels.
void addStopMarks(ChartData& chart, const ExperimentGrid& grid, const CellSummary& cell,
                  const std::function<QString(const StopSummary&)>& nameOf);

/// From two repeats, an interval is so wide that it would flatten every other curve.
[[nodiscard]] inline bool showsBand(const CellSummary& cell)
{
    return cell.runs > 2;
}

/// A cell's mean curve and its band, with its stops.
/// @param baseline may be null.
[[nodiscard]] ChartData cellChart(const ExperimentGrid& grid, const CellSummary& cell,
                                  const CellSummary* baseline);

/// Several cells' mean curves, each in its band.
[[nodiscard]] ChartData overlayChart(const ExperimentGrid& grid, std::span<const CellSummary* const> cells);

/// Draws one of these charts without Qt Charts, and so without a display. It is the same in any locale.
[[nodiscard]] std::string chartSvg(std::string_view title, const ChartData& chart);

/// The same picture as LaTeX, for the package pgfplots.
[[nodiscard]] std::string chartLatex(const ChartData& chart);

} // namespace plateau
