#include "core/samplers/RandomSampler.h"

namespace plateau {

std::vector<ItemId> RandomSampler::rank(const SamplerInput& input, std::size_t count) const
{
    return Random(input.seed).sample(std::vector(input.pool.begin(), input.pool.end()), count);
}

} // namespace plateau
