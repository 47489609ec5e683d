#pragma once

#include "core/samplers/Sampler.h"

namespace plateau {

/// Asks where the gap between the two best classes is smallest.
class UncertaintySampler final : public Sampler
{
public:
    [[nodiscard]] std::vector<ItemId> rank(const SamplerInput& input, std::size_t count) const override;
    [[nodiscard]] std::optional<std::size_t> shortlist(std::size_t count) const override { return count; }
};

} // namespace plateau
