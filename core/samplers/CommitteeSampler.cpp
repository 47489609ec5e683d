#include "core/samplers/CommitteeSampler.h"

namespace plateau {

std::vector<ItemId> CommitteeSampler::rank(const SamplerInput& input, std::size_t count) const
{
    return smallestBy(input.pool, count, [&](ItemId item) {
        return std::pair(-input.voteEntropy[item], input.scores.gap[item]);
    });
}

} // namespace plateau
