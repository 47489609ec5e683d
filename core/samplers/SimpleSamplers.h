#pragma once

#include "core/samplers/Sampler.h"

namespace plateau {

// Samplers that judge each item by itself. Each is a Sampler::rank().

/// Asks where the gap between the two best classes is smallest.
[[nodiscard]] std::vector<ItemId> rankByUncertainty(const SamplerInput& input, std::size_t count);

/// Asks where a label is expected to move the model most; among equals, where it is least sure.
[[nodiscard]] std::vector<ItemId> rankByModelChange(const SamplerInput& input, std::size_t count);

/// Query by committee: asks where the votes of bagged models differ most; among equals, where the model is
/// least sure.
[[nodiscard]] std::vector<ItemId> rankByCommittee(const SamplerInput& input, std::size_t count);

/// QUIRE (Huang et al. 2014): asks for the item whose worst label costs a kernel ridge model least, which is
/// the one with the largest v / (1 + |μ|)².
[[nodiscard]] std::vector<ItemId> rankByQuire(const SamplerInput& input, std::size_t count);

/// Asks at random: the baseline that the others must beat.
[[nodiscard]] std::vector<ItemId> rankAtRandom(const SamplerInput& input, std::size_t count);

} // namespace plateau
