#pragma once

#include "core/lab/GridRunner.h"

namespace plateau {

enum class ReportFormat { Markdown, Csv, Latex, Json };

/// "markdown", "csv", "latex" or "json". @throws Error for any other name.
[[nodiscard]] ReportFormat reportFormatNamed(std::string_view name);

/// Without CPU times, the same grid and data give the same bytes however the work was divided.
[[nodiscard]] std::string gridReport(const GridResults& results, ReportFormat format, bool withTimes);

/// Saves the report in `folder`, which it makes, as report.md, .csv, .tex or .json, and a figure a cell under
/// figures/.
/// @throws Error.
void saveGridReport(const QString& folder, const GridResults& results, ReportFormat format, bool withTimes);

} // namespace plateau
