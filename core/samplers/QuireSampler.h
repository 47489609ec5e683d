#pragma once

#include "core/samplers/Sampler.h"

namespace plateau {

/// QUIRE (Huang et al. 2014): asks for the item whose worst label costs a kernel ridge model least, which is
/// the one with the largest v / (1 + |μ|)².
class QuireSampler final : public Sampler
{
public:
    [[nodiscard]] std::vector<ItemId> rank(const SamplerInput& input, std::size_t count) const override;
};

} // namespace plateau
