#include "core/samplers/SimpleSamplers.h"

#include "core/base/RandomSample.h"

namespace plateau {

namespace {

/// Among items with equal values, the model's least sure comes first.
std::vector<ItemId> largestOf(std::span<const float> values, const SamplerInput& input, std::size_t count)
{
    return smallestBy(input.pool, count,
                      [&](ItemId item) { return std::pair(-values[item], input.scores.gap[item]); });
}

} // namespace

std::vector<ItemId> rankByUncertainty(const SamplerInput& input, std::size_t count)
{
    return smallestBy(input.pool, count, [&](ItemId item) { return input.scores.gap[item]; });
}

std::vector<ItemId> rankByModelChange(const SamplerInput& input, std::size_t count)
{
    return largestOf(input.scores.change, input, count);
}

std::vector<ItemId> rankByCommittee(const SamplerInput& input, std::size_t count)
{
    return largestOf(input.voteEntropy, input, count);
}

std::vector<ItemId> rankByQuire(const SamplerInput& input, std::size_t count)
{
    return largestOf(input.quireValue, input, count);
}

std::vector<ItemId> rankAtRandom(const SamplerInput& input, std::size_t count)
{
    return sampleItems(Random(input.seed), input.pool, count);
}

} // namespace plateau
