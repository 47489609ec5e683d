#pragma once

#include "core/experiment/GridSummary.h"
#include "core/features/ItemVectors.h"

namespace plateau {

/// Does one run of a grid on one data set. It is timed by the CPU clock of the calling thread, so call it
/// inside a parallelFor, which keeps the work there.
using GridSimulator = std::function<RunResult(const GridCell& cell, RunId id, const Progress& progress)>;

/// One such run. @param timeAlone as in ExperimentGrid.
[[nodiscard]] RunResult simulatePool(const Simulation& simulation, const Settings& settings, bool timeAlone,
                                     RunId id, const Progress& progress);

/// `grid` and `table` must outlive the result. `vectors` are those of its cells' encoder, if they have one.
/// @throws Error if the data does not suit; Cancelled.
[[nodiscard]] GridSimulator gridSimulator(const ExperimentGrid& grid, const Table& table,
                                          const PictureLoader& pictures, const Progress& progress,
                                          const ItemVectors* vectors = nullptr,
                                          const std::string& goal = GridCell().goal);

} // namespace plateau
