#pragma once

#include "core/samplers/Sampler.h"

namespace plateau {

/// Asks at random: the baseline that the others must beat.
class RandomSampler final : public Sampler
{
public:
    [[nodiscard]] std::vector<ItemId> rank(const SamplerInput& input, std::size_t count) const override;
};

} // namespace plateau
