#pragma once

#include <cstddef>
#include <span>

/// The steps of a transformer between its matrix products. Every row is padded with zeros to paddedWidth().
namespace plateau::simd {

[[nodiscard]] constexpr std::size_t paddedWidth(std::size_t width)
{
    constexpr std::size_t unit = 64;
    return (width + unit - 1) / unit * unit;
}

/// Gives each row a mean of 0 and a variance of 1, and then multiplies by `scale` and adds `shift`.
struct Normalisation
{
    std::size_t width = 0;
    float epsilon = 0;
    const float* scale = nullptr;
    const float* shift = nullptr;
};

/// `out` may be where the rows are.
void normaliseRows(std::span<const float> rows, const Normalisation& how, float* out);

/// x ← x Φ(x), where Φ is the normal distribution function.
void applyGelu(std::span<float> values);

/// Turns the first `width` values of each row into their softmax. The padding may hold anything.
void softmaxRows(std::span<float> rows, std::size_t width);

} // namespace plateau::simd
