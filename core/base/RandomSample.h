#pragma once

#include "core/base/Ids.h"
#include "core/base/Random.h"

#include <span>
#include <unordered_map>

namespace plateau {

/// The same draw as Random::sample(), without a copy of a long list.
inline std::vector<ItemId> sampleItems(Random& random, std::span<const ItemId> items, std::size_t count)
{
    if (items.size() / 100 <= count)
        return random.sample(std::vector(items.begin(), items.end()), count);
    std::vector<ItemId> sample(count);
    std::unordered_map<std::size_t, ItemId> swapped(count);
    const auto itemAt = [&](std::size_t at) {
        const auto found = swapped.find(at);
        return found == swapped.end() ? items[at] : found->second;
    };
    for (std::size_t at = 0; at < count; ++at) {
        const std::size_t other = at + random.below(items.size() - at);
        sample[at] = itemAt(other);
        swapped[other] = itemAt(at);
    }
    return sample;
}

inline std::vector<ItemId> sampleItems(Random&& random, std::span<const ItemId> items, std::size_t count)
{
    return sampleItems(random, items, count);
}

} // namespace plateau
