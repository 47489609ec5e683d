#include "core/samplers/UncertaintySampler.h"

namespace plateau {

std::vector<ItemId> UncertaintySampler::rank(const SamplerInput& input, std::size_t count) const
{
    return smallestBy(input.pool, count, [&](ItemId item) { return input.scores.gap[item]; });
}

} // namespace plateau
