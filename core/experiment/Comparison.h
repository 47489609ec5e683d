#pragma once

#include "core/experiment/GridSummary.h"

namespace plateau {

struct MethodStanding
{
    const CellSummary* cell = nullptr;
    MeanEstimate area;       ///< Under its curve, as the mean score over the comparison's labels.
    std::size_t reached = 0; ///< The runs that reached the comparison's level.
    std::optional<MeanEstimate> labelsNeeded; ///< To reach it; nothing unless every run did.
    /// How far its area is behind the best one's, paired by split. Nothing for the best, or without two
    /// splits.
    std::optional<MeanEstimate> behind;

    [[nodiscard]] bool isClearlyBehind() const { return behind && behind->low() > 0; }
};

/// Which method is best on one data set, and by how much.
struct Comparison
{
    Measure measure = accuracyMeasure;
    double level = 0;
    LabelRange labels;                   ///< Those at which every run has a model.
    std::vector<MethodStanding> methods; ///< The best first.
};

/// One for each goal among the cells that have runs, as different goals are scored on different items.
/// @param level a score; by default one point, or 5% of the error, short of the lowest end of a curve.
[[nodiscard]] std::vector<Comparison> compareMethods(std::span<const CellSummary* const> cells,
                                                     std::optional<double> level = {});

/// The result in a sentence or two; empty for a single method.
[[nodiscard]] std::string verdictOf(const ExperimentGrid& grid, const Comparison& comparison);

/// A header, and a row for each method.
[[nodiscard]] std::vector<std::vector<std::string>> standingsTable(const ExperimentGrid& grid,
                                                                   const Comparison& comparison);

} // namespace plateau
