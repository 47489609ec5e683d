#include "core/samplers/QuireSampler.h"

namespace plateau {

std::vector<ItemId> QuireSampler::rank(const SamplerInput& input, std::size_t count) const
{
    return smallestBy(input.pool, count, [&](ItemId item) {
        return std::pair(-input.quireValue[item], input.scores.gap[item]);
    });
}

} // namespace plateau
