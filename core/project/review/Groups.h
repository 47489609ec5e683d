#pragma once

#include "core/project/Learner.h"

namespace plateau {

/// The items that have one value in a column, and the proportions among them.
struct Group
{
    std::string name; ///< The value, or a range of numbers. It is empty for the items that have none.
    Proportions proportions;
};

/// The most groups that a column may make.
inline constexpr std::size_t groupLimit = 100;

/// The groups that a column makes, in the order of their names. Many different numbers are cut into quarters.
/// It may run on any thread. @throws Error if the column has too many values; Cancelled.
[[nodiscard]] std::vector<Group> groupsBy(const Snapshot& snapshot, Learner& learner, std::size_t column,
                                          const Progress& progress = {});

} // namespace plateau
