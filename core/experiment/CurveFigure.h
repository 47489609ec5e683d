#pragma once

#include "core/experiment/GridSummary.h"

namespace plateau {

/// An SVG picture of a cell's mean curve and its band, with a marker at each mean stop.
/// @param cell must have a curve.
/// @param baseline is drawn dashed; may be null.
[[nodiscard]] std::string curveFigure(std::string_view title, const CellSummary& cell,
                                      const CellSummary* baseline);

/// The same picture as LaTeX, for the package pgfplots.
[[nodiscard]] std::string curvePlot(const CellSummary& cell, const CellSummary* baseline);

/// Several cells' mean curves in one picture, each in its band, and the same for pgfplots. All have a curve.
[[nodiscard]] std::string overlayFigure(std::string_view title, const ExperimentGrid& grid,
                                        std::span<const CellSummary* const> cells);
[[nodiscard]] std::string overlayPlot(const ExperimentGrid& grid, std::span<const CellSummary* const> cells);

} // namespace plateau
