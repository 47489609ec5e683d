#pragma once

#include <span>

namespace plateau::simd {

/// x ← height · exp(−rate · x), for values that are not negative. It never falls to the slow denormal
/// numbers.
void decay(std::span<float> values, float rate, float height);
void decay(std::span<double> values, double rate, double height);

} // namespace plateau::simd
