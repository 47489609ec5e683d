#pragma once

#include "core/experiment/GridSummary.h"
#include "core/wording/ChartData.h"

namespace plateau {

/// A cell's mean curve, without a name. Its band is kept within the scores that are possible.
[[nodiscard]] ChartData::Line meanLine(const CellSummary& cell, bool withBand);

/// From two repeats, an interval is so wide that it would flatten every other curve.
[[nodiscard]] inline bool showsBand(const CellSummary& cell)
{
    return cell.runs > 2;
}

/// A cell's mean curve and its band, with a point at each mean stop.
/// @param baseline is drawn dashed; may be null.
[[nodiscard]] ChartData cellChart(const CellSummary& cell, const CellSummary* baseline);

/// Several cells' mean curves, each in its band.
[[nodiscard]] ChartData overlayChart(const ExperimentGrid& grid, std::span<const CellSummary* const> cells);

/// Draws one of these charts without Qt Charts, and so without a display. It is the same in any locale.
[[nodiscard]] std::string chartSvg(std::string_view title, const ChartData& chart);

/// The same picture as LaTeX, for the package pgfplots.
[[nodiscard]] std::string chartLatex(const ChartData& chart);

} // namespace plateau
