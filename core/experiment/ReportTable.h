#pragma once

#include "core/experiment/GridSummary.h"

namespace plateau {

/// Rows of plain text; the first is the header. Each format escapes what it must.
using ReportTable = std::vector<std::vector<std::string>>;

[[nodiscard]] std::string markdownText(std::string_view text);
[[nodiscard]] std::string latexText(std::string_view text);

[[nodiscard]] std::string markdownTable(const ReportTable& table);
/// A `tabular` that needs no package.
[[nodiscard]] std::string latexTable(const ReportTable& table);

/// A row for each stop of each of `cells`, as "mean ± margin".
[[nodiscard]] ReportTable stopsTable(const ExperimentGrid& grid, std::span<const CellSummary> cells,
                                     bool withTimes);

/// The same for all cells, with a column for each mean and each margin. A cell with no runs has one row.
[[nodiscard]] std::string stopsCsv(const ExperimentGrid& grid, const GridSummary& summary, bool withTimes);

/// A line for each cell that lacks runs: "wdbc.csv, lr, us: repeats 0-3, 7".
[[nodiscard]] std::vector<std::string> missingRuns(const ExperimentGrid& grid, const GridSummary& summary);

} // namespace plateau
