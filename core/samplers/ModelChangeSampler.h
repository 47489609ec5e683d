#pragma once

#include "core/samplers/Sampler.h"

namespace plateau {

/// Asks where a label is expected to move the model most; among equals, where it is least sure.
class ModelChangeSampler final : public Sampler
{
public:
    [[nodiscard]] std::vector<ItemId> rank(const SamplerInput& input, std::size_t count) const override;
};

} // namespace plateau
