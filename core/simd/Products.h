#pragma once

#include <cstddef>
#include <span>

/// The inner loops. Each is compiled for several instruction sets, and Highway picks one as the program runs.
/// A row's result does not depend on the rows around it, so it is the same however the work is divided.
namespace plateau::simd {

/// A matrix whose entry (i, j) is data[i × rowStep + j × columnStep].
struct MatrixView
{
    const float* data = nullptr;
    std::size_t rows = 0;
    std::size_t columns = 0;
    std::size_t rowStep = columns;
    std::size_t columnStep = 1;
};

/// out[i] = row i of `rows` · `vector`. The rows are as long as the vector, and follow one another.
void multiplyVector(const float* rows, std::span<const float> vector, std::span<float> out);

/// Fills `out`, row after row, with left × right.
void multiplyMatrices(const MatrixView& left, const MatrixView& right, float* out);

/// Σ max(0, from[i] − to[i]).
[[nodiscard]] float sumOfFalls(std::span<const float> from, const float* to);

} // namespace plateau::simd
