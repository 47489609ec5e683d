#pragma once

#include "core/base/Progress.h"
#include "core/data/Dataset.h"
#include "core/loop/Round.h"
#include "core/loop/Settings.h"
#include "core/models/Examples.h"

#include <span>

namespace plateau {

class Smoothing;

struct RoundRequest
{
    const Dataset& data;
    const Settings& settings;
    Examples examples;        ///< In the order in which they were labeled.
    std::vector<ItemId> pool; ///< Items that may be asked, ascending; one for each set of duplicates.
    /// The rows whose predictions the summary keeps; may be null.
    const Dataset* checkRows = nullptr;
    std::span<const ItemId> reserve; ///< The items of those rows; empty if they are a test file's.
    /// The ClassId of each class position, for the summary; empty if they are the same.
    std::vector<ClassId> classIds;
    std::vector<int> guessPositions;       ///< As in FitRequest.
    std::span<const RoundSummary> history; ///< The rounds before, as appendRound() left them.
    const WarmStart* warmStart = nullptr;
    std::shared_ptr<const Model> previousModel; ///< Of the round before, if at hand; it only saves time.
    Revision revision = 0;
    Revision basis = 0;
    std::size_t checkLabels = 0; ///< Only counted into RoundSummary::labeled.
    std::size_t rankCount = 200;
    Purpose purpose = Purpose::Project;
    /// Gets the ranking as soon as it is known, before the slower work of the stopping rules.
    std::function<void(const std::vector<Question>&)> onRanked;
    /// By class position: items that may be of that class, best first. They are asked while it has no
    /// example.
    std::vector<std::vector<ItemId>> leads;
    std::vector<bool> outOfTurn; ///< For each example, whether the annotator chose it; empty if none.

    /// Of `data`, worked out when it is first wanted. It is null unless the model smooths; see smooths().
    std::function<std::shared_ptr<const Smoothing>(const Progress&)> smoothing;

    /// The items that are most like Settings::description, best first; may be null.
    std::function<std::vector<ItemId>()> described;
};

/// Fits the model, scores the pool, ranks it and sums the round up. Until two classes have a label, it ranks
/// diverse items instead. The same request always gives the same round.
/// @throws Error, Cancelled.
[[nodiscard]] Round runRound(const RoundRequest& request, const Progress& progress = {});

} // namespace plateau
