#pragma once

#include "core/data/Dataset.h"

#include <cstdint>

namespace plateau {

/// Items that stand for the parts of the pool far from every labeled item: cluster centres, chosen one by one
/// to cut the summed squared distance to the nearest centre most. It needs no model, so it serves the cold
/// start and the search for a class that has no label yet.
[[nodiscard]] std::vector<ItemId> explore(const Dataset& data, std::span<const ItemId> pool,
                                          std::span<const ItemId> labeled, std::size_t count,
                                          std::uint64_t seed);

} // namespace plateau
