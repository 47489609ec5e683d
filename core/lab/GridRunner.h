#pragma once

#include "core/experiment/GridSummary.h"

#include <QString>
#include <QStringList>

namespace plateau {

/// The stage that runGrid() reports once the data is read and its features are computed.
inline constexpr const char* simulatingStage = "Simulating";

struct GridOutcome
{
    std::size_t ran = 0;
    std::size_t kept = 0;              ///< Runs of the shard that were already there.
    std::vector<std::string> warnings; ///< From reading the data.
};

/// Does the runs of `shard` that `folder` lacks, on all cores, and writes each atomically. Makes the folder.
/// Several processes may share it.
/// @param onResult gets each new result once it is saved, from worker threads, one call at a time.
/// @param earlier result folders of other grids, whose runs are copied where they are the same.
/// @throws Error, also if the folder holds results of another grid, data or version of the program, and for
/// runs that fail, once the others are done; Cancelled.
GridOutcome runGrid(const ExperimentGrid& grid, const QString& folder, Shard shard = {},
                    const std::function<void(const RunResult&)>& onResult = {}, const Progress& progress = {},
                    const QStringList& earlier = {});

struct GridResults
{
    ExperimentGrid grid;
    std::vector<RunResult> runs; ///< By cell, then repeat. A damaged or foreign file counts as missing.
};

/// Whether runGrid() has been started on `folder`.
[[nodiscard]] bool isResultFolder(const QString& folder);

/// Needs neither the grid file nor the data. @throws Error if it is no result folder.
[[nodiscard]] GridResults loadResults(const QString& folder);

} // namespace plateau
