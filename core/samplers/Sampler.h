#pragma once

#include "core/base/Random.h"
#include "core/models/Examples.h"
#include "core/models/Model.h"

#include <algorithm>
#include <optional>
#include <span>

namespace plateau {

struct SamplerInput
{
    const Dataset& data;
    std::span<const ItemId> pool;
    const Scores& scores; ///< One entry for each row of `data`.
    std::uint64_t seed = 1;
    /// For samplers that ask for them in the Registry; one entry for each row of `data`.
    std::span<const float> voteEntropy;
    std::span<const float> quireValue;
    /// For a program's own sampler: the model behind `scores`, and its labels by rows of `data`. Either may
    /// be null.
    const Model* model = nullptr;
    const Examples* examples = nullptr;
};

/// Chooses what to ask. It never trains, and the same input always gives the same ranking.
class Sampler
{
public:
    virtual ~Sampler() = default;

    /// The `count` best items of the pool, or all if it has fewer, best first.
    [[nodiscard]] virtual std::vector<ItemId> rank(const SamplerInput& input, std::size_t count) const = 0;

    /// If the ranking comes from the items with the smallest gaps alone: how many of them. A round then need
    /// not keep the scores of the others, and gives rank() only these.
    [[nodiscard]] virtual std::optional<std::size_t> shortlist(std::size_t /*count*/) const
    {
        return std::nullopt;
    }
};

/// The `count` items with the smallest `key(item)`, in that order; ties go to the earlier item.
template <typename Key>
std::vector<ItemId> smallestBy(std::span<const ItemId> pool, std::size_t count, const Key& key)
{
    std::vector<ItemId> best(std::min(count, pool.size()));
    std::partial_sort_copy(pool.begin(), pool.end(), best.begin(), best.end(),
                           [&](ItemId a, ItemId b) { return std::pair(key(a), a) < std::pair(key(b), b); });
    return best;
}

} // namespace plateau
