#pragma once

#include "core/data/Dataset.h"

namespace plateau {

/// A group of items that are far nearer to each other than to any labeled item. A model may be sure of them
/// and wrong, and no forecast would show it.
struct UnseenKind
{
    ItemId centre = 0; ///< A row of the sample.
    double share = 0;  ///< Of the sample.
};

/// The few largest such groups among `sample`, largest first, if they hold at least one item in 100 (ours).
[[nodiscard]] std::vector<UnseenKind> unseenKinds(const Dataset& sample, const Dataset& labeled);

} // namespace plateau
