#pragma once

#include "core/samplers/Sampler.h"

namespace plateau {

/// Query by committee: asks where the votes of bagged models differ most; among equals, where the model is
/// least sure.
class CommitteeSampler final : public Sampler
{
public:
    [[nodiscard]] std::vector<ItemId> rank(const SamplerInput& input, std::size_t count) const override;
};

} // namespace plateau
