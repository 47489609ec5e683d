#pragma once

#include <cstdint>
#include <span>

namespace plateau::simd {

/// The entries of a row of a sparse matrix.
template <typename T>
struct SparseRow
{
    std::span<const std::int32_t> columns;
    const T* values = nullptr;
};

inline constexpr std::size_t narrowestSparseProduct = 16;

/// out = row × right. The rows of `right` follow one another, and are as long as `out`, which is at least
/// `narrowestSparseProduct`.
void multiplySparseRow(const SparseRow<float>& row, const float* right, std::span<float> out);
void multiplySparseRow(const SparseRow<double>& row, const double* right, std::span<double> out);

} // namespace plateau::simd
