#pragma once

#include "core/samplers/Sampler.h"

namespace plateau {

/// Uncertain items that are not near-copies of each other (ours): from a shortlist of the most uncertain, it
/// takes the first, and then each time the one that is farthest from those taken, discounted by its rank.
class DiverseSampler final : public Sampler
{
public:
    [[nodiscard]] std::vector<ItemId> rank(const SamplerInput& input, std::size_t count) const override;
    [[nodiscard]] std::optional<std::size_t> shortlist(std::size_t count) const override;
};

} // namespace plateau
