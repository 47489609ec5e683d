#pragma once

#include <cstddef>
#include <cstdint>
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

/// A value is lowest + step × its byte.
struct RowScale
{
    float lowest = 0;
    float step = 0;
};

/// Rounds each row to bytes. There are as many rows as `scales`.
void roundRows(std::span<const float> rows, std::uint8_t* bytes, std::span<RowScale> scales);

/// A value is step × its byte, and `sums` adds up each column's values.
struct ColumnScales
{
    std::span<const float> steps;
    const float* sums = nullptr;
    const float* bias = nullptr;
};

/// Turns the products of bytes into those of the values that they stand for, and adds the bias.
void scaleProducts(const std::int32_t* products, std::span<const RowScale> rows, const ColumnScales& columns,
                   float* out, std::size_t outStep);

} // namespace plateau::simd
