#pragma once

#include "core/base/Progress.h"
#include "core/goals/find/Stages.h"
#include "core/project/Snapshot.h"

#include <array>

namespace plateau {

/// Each record is at exactly one stage, so these counts always add up.
struct StageCounts
{
    std::array<std::size_t, stageCount> byStage = {};

    [[nodiscard]] std::size_t at(Stage stage) const { return byStage.at(std::size_t(stage)); }
    [[nodiscard]] std::size_t identified() const { return from(Stage::Duplicate); }
    [[nodiscard]] std::size_t screened() const { return from(Stage::Conflict); }
    [[nodiscard]] std::size_t sought() const { return from(Stage::Sought); }
    [[nodiscard]] std::size_t assessed() const { return from(Stage::FullTextConflict); }
    /// Those at that stage or a later one.
    [[nodiscard]] std::size_t from(Stage stage) const;
};

using NamedCounts = std::vector<std::pair<std::string, std::size_t>>;

/// The counts of a PRISMA flow diagram.
struct Flow
{
    /// One export file. A work belongs to the search that found it first, and is a duplicate in later ones.
    struct Search
    {
        std::string name;
        std::string database; ///< Empty if it is not known.
        StageCounts counts = {};
        std::size_t batch = 0; ///< 0 for the import, and then the number of the addition.
    };

    StageCounts counts;
    std::vector<Search> searches; ///< In the order of their adding.
    NamedCounts databases;        ///< The records that each gave.
    /// Commonest first. The exclusions that have no reason come last, under an empty name.
    NamedCounts screeningReasons;
    NamedCounts fullTextReasons;
};

/// Nothing unless the goal is to find a class. May run on any thread. @throws Error, Cancelled.
[[nodiscard]] std::optional<Flow> flowOf(const Snapshot& snapshot, const Progress& progress = {});

/// Adding a later search leaves out the rows that the project has, but that search did identify them. These
/// lines count them, and follow the fingerprint in its AddItems event.
/// @param known for each of `rows`, the one of `items` that it is, or -1.
[[nodiscard]] std::string foundAgainLines(const Table& items, const Table& rows,
                                          std::span<const ItemId> known);

} // namespace plateau
