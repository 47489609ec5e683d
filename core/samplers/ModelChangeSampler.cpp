#include "core/samplers/ModelChangeSampler.h"

namespace plateau {

std::vector<ItemId> ModelChangeSampler::rank(const SamplerInput& input, std::size_t count) const
{
    return smallestBy(input.pool, count, [&](ItemId item) {
        return std::pair(-input.scores.change[item], input.scores.gap[item]);
    });
}

} // namespace plateau
