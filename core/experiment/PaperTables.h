#pragma once

#include "core/experiment/ReportTable.h"

namespace plateau {

/// One of the experiments of Zhang et al. (2017).
struct PaperExperiment
{
    std::string folder; ///< A name for its results: "table1".
    std::string title;  ///< "Table 1".
    ExperimentGrid grid;
};

/// Tables 1 to 5, with the η printed under each, and `auto` beside the paper's rules. Table 5 replays each
/// rule alone to time it, on at most five of Table 2's splits.
[[nodiscard]] std::vector<PaperExperiment> uciExperiments(const std::string& folder, std::size_t repeats);

/// The same four methods on each pair of `classes` of an image folder, with η tuned. They share one grid, so
/// that each pair's features are computed once.
[[nodiscard]] PaperExperiment imageExperiment(const std::string& folder,
                                              const std::vector<std::string>& classes, std::size_t repeats);

/// Markdown with a heading and a table for each model and sampler, laid out as in the paper: CPU times if the
/// grid times each rule alone, else the stops, their means and the share of labels used.
[[nodiscard]] std::string paperTables(const PaperExperiment& experiment, const GridSummary& summary);

} // namespace plateau
