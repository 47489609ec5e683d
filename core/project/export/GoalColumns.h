#pragma once

#include "core/project/Learner.h"

namespace plateau {

/// What a goal adds to an export of labels. Both lists are empty for the goal of training a model.
struct GoalColumns
{
    /// For finding a class: the unread items, likeliest first, each followed by its duplicates.
    std::vector<ItemId> unread;
    /// For labeling the whole set: the model's label of each item. Once frozen, those that the audit tests.
    std::vector<std::optional<Prediction>> modelLabels;
    bool ranks = false;
    bool labelsAll = false;
    std::vector<std::string> warnings;
};

[[nodiscard]] GoalColumns goalColumns(const Snapshot& snapshot, Learner& learner, const Progress& progress);

} // namespace plateau
