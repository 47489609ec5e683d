#pragma once

#include "core/experiment/ExperimentGrid.h"
#include "core/experiment/Simulation.h"

#include <span>

namespace plateau {

/// One finished run of a grid. A stream's run has one stop, "stable".
struct RunResult
{
    RunId id;
    Run run;
    /// CPU seconds up to each stop by its rule, and up to `hppRow` and `allRow`. Only these vary between
    /// replays. A stream has only `allRow`.
    std::map<std::string, double> seconds;
    std::size_t offered = 0; ///< The items that could have been labeled.
};

inline constexpr const char* hppRow = "hpp";
inline constexpr const char* allRow = "all labels";

/// A mean over repeats, with half the width of its 95% confidence interval (Student's t; 0 for one repeat).
struct MeanEstimate
{
    double mean = 0;
    double margin = 0;

    [[nodiscard]] double low() const { return mean - margin; }
    [[nodiscard]] double high() const { return mean + margin; }
};

[[nodiscard]] MeanEstimate estimateMean(std::span<const double> values);

struct MeanPoint
{
    double labels = 0;
    MeanEstimate score; ///< Accuracy as a fraction, or RMSE.
};

struct StopSummary
{
    std::string rule;      ///< A rule's name, `hppRow` or `allRow`.
    std::size_t fired = 0; ///< In so many runs. In the others it counts as stopping at the end.
    MeanEstimate labels;
    MeanEstimate score;
    MeanEstimate deltaSize; ///< Labels beyond HPP.
    MeanEstimate deltaAcc;  ///< Accuracy below HPP as a fraction, or RMSE above it.
    MeanEstimate saved;     ///< The share of the pool, or of the stream, that was not labeled.
    std::optional<MeanEstimate> seconds;
};

struct CellSummary
{
    GridCell cell;
    std::size_t runs = 0; ///< Finished so far; with none, `curve` and `stops` are empty.
    bool isRmse = false;
    std::vector<MeanPoint> curve;
    std::vector<StopSummary> stops; ///< The grid's rules in order, then `hppRow` and `allRow`.
    Measure measure = accuracyMeasure;
    std::map<std::size_t, std::vector<RunPoint>> curves; ///< Of each finished repeat.
};

struct GridSummary
{
    std::vector<CellSummary> cells; ///< As cellsOf().
    std::vector<RunId> missing;
};

/// The measure of those cells that have runs; a nameless score if they differ.
[[nodiscard]] Measure sharedMeasure(std::span<const CellSummary* const> cells);
[[nodiscard]] std::vector<const CellSummary*> pointersTo(std::span<const CellSummary> cells);

/// `results` may be in any order, and incomplete.
[[nodiscard]] GridSummary summarize(const ExperimentGrid& grid, std::span<const RunResult> results);

} // namespace plateau
