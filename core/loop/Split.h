#pragma once

#include "core/base/Ids.h"
#include "core/base/Random.h"

#include <span>
#include <vector>

namespace plateau {

/// A random division of fully labeled items. The lists are ascending, except `start`.
struct Split
{
    std::vector<ItemId> start; ///< Labeled from the beginning.
    std::vector<ItemId> pool;
    std::vector<ItemId> test;
};

/// 70% pool, 30% test, nothing labeled. Exact duplicates stay on one side, and the pool has one of each.
[[nodiscard]] Split interactiveSplit(std::span<const ItemId> originals, Random& random);

/// Zhang et al. 2017: 5% labeled, with every class among them, 75% pool, 20% test. Like the paper, it takes
/// every row as an item of its own.
[[nodiscard]] Split paperSplit(std::span<const int> classes, Random& random);

} // namespace plateau
