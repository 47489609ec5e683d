#include "core/samplers/RandomSampler.h"

#include "core/base/RandomSample.h"

namespace plateau {

std::vector<ItemId> RandomSampler::rank(const SamplerInput& input, std::size_t count) const
{
    return sampleItems(Random(input.seed), input.pool, count);
}

} // namespace plateau
