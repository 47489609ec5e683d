#pragma once

#include "core/data/Dataset.h"
#include "core/models/Examples.h"

#include <cstdint>

namespace plateau {

/// QUIRE (Huang et al. 2014) scores a candidate s by y′G⁻¹y + (1 + |μ|)² / v, where G = K_LL + I,
/// μ = K_sL G⁻¹ y and v = K_ss + 1 − K_sL G⁻¹ K_Ls. The first term is the same for all candidates, so these
/// functions give the *value* v / (1 + |μ|)², of which more is better.
///
/// `signs` holds ±1: one column for two classes, else one a class. Then |μ| is half the gap between the two
/// highest, which is ours.
[[nodiscard]] Vector quireValues(const Matrix& labeledKernel, const Matrix& candidateKernel,
                                 const Vector& selfKernel, const Matrix& signs);

/// With the linear kernel x·z + 1, for each row of `data`; 0 for rows that were not scored. Those scored are
/// the pool, or a random 20,000 of it. Sparse or very wide data is held to 2,000, and the last 1,000 labels.
[[nodiscard]] std::vector<float> quireValues(const Dataset& data, const Examples& examples,
                                             std::span<const ItemId> pool, std::uint64_t seed);

} // namespace plateau
