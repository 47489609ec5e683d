#pragma once

#include "core/experiment/ReportTable.h"

namespace plateau {

/// One of the experiments of Zhang et al. (2017).
struct PaperExperiment
{
    std::string folder; ///< A name for its results: "table1".
    std::string title;
    ExperimentGrid grid;
};

/// Tables 1 to 4, with the η printed under each, and `auto` beside the paper's rules. The second also times
/// each rule alone, for Table 5.
[[nodiscard]] std::vector<PaperExperiment> uciExperiments(const std::string& folder, std::size_t repeats);

/// The same four methods on each pair of `classes` of an image folder, with η tuned.
[[nodiscard]] std::vector<PaperExperiment>
imageExperiments(const std::string& folder, const std::vector<std::string>& classes, std::size_t repeats);

/// Laid out as Tables 1 to 4 are, with a last row of means. Data sets with no runs are left out.
[[nodiscard]] ReportTable paperStopsTable(const ExperimentGrid& grid, const GridSummary& summary);

/// Laid out as Table 5 is.
[[nodiscard]] ReportTable paperTimesTable(const ExperimentGrid& grid, const GridSummary& summary);

} // namespace plateau
