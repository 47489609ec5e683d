#pragma once

#include "core/simd/Products.h"

#include <array>
#include <cstdint>
#include <vector>

namespace plateau::simd {

/// The instructions that multiply bytes, the fastest first.
enum class ByteKernel { Vnni512, Vnni256, Avx2 };

/// Those that this processor has. If there is none, use Panels.
[[nodiscard]] std::vector<ByteKernel> byteKernels();

/// The right side of a product, rounded to 8 bits with a scale for each column. The left side is rounded
/// too, row by row. The product is then right to 1 or 2%, and two to four times as fast.
class BytePanels
{
public:
    BytePanels() = default;
    BytePanels(const MatrixView& matrix, ByteKernel kernel);

    /// out = rows × matrix + bias. All three are padded to paddedWidth(), `rows` with zeros.
    void multiply(std::span<const float> rows, const float* bias, float* out) const;

    /// Four rows of 16 columns, with the four values of each column together.
    struct alignas(64) Block
    {
        std::array<std::int8_t, 64> values;
    };

private:
    ByteKernel m_kernel = ByteKernel::Avx2;
    std::size_t m_depth = 0;
    std::vector<Block> m_blocks;
    std::vector<float> m_scales;
    std::vector<float> m_sums; ///< Of each column.
};

} // namespace plateau::simd
