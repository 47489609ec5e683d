#include "core/simd/BytePanels.h"

#include "core/simd/Networks.h"

#include <Eigen/Core>

#include <algorithm>
#include <cmath>
#include <cstring>

// Highway 1.0 has no product of bytes, so these kernels name their instructions.
#if defined(__x86_64__) && defined(__GNUC__)
#define PLATEAU_BYTE_KERNELS
// The intrinsics of g++ 12 start from undefined vectors on purpose, and it warns of them.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <cpuid.h>
#include <immintrin.h>
#pragma GCC diagnostic pop
#endif

namespace plateau::simd {

namespace {

constexpr std::size_t blockColumns = 16;
constexpr std::size_t blockDepth = 4;
constexpr std::size_t blocksAcross = 4;
constexpr std::size_t stripColumns = blocksAcross * blockColumns;

/// Six rows of four blocks fill 24 of the 32 registers of AVX-512.
constexpr std::size_t byteRowsTogether = 6;
/// AVX2 multiplies bytes into sums of 16 bits. Those of so many blocks are added before they are widened.
constexpr std::size_t blocksInShortSum = 4;

/// The step between the levels of a column.
float stepOf(std::span<const float> column, ByteKernel kernel)
{
    const auto values = Eigen::ArrayXf::Map(column.data(), std::ssize(column));
    float step = std::max(values.abs().maxCoeff(), 1e-20F) / 127;
    // A short sum takes the first two rows of each block, or the last two. It cannot overflow if their levels
    // of each sign add up to at most 128, and rounding may add half a level to each.
    constexpr float room = 128 - blocksInShortSum;
    for (Eigen::Index at = 0; kernel == ByteKernel::Avx2 && at < values.size();
         at += blocksInShortSum * blockDepth) {
        const auto blocks = Eigen::Array<float, blockDepth, blocksInShortSum>::Map(values.data() + at);
        const Eigen::Array4f above = blocks.max(0).rowwise().sum();
        const Eigen::Array4f below = (-blocks).max(0).rowwise().sum();
        for (const Eigen::Array4f& sums : {above, below})
            step = std::max({step, (sums[0] + sums[1]) / room, (sums[2] + sums[3]) / room});
    }
    return step;
}

#ifdef PLATEAU_BYTE_KERNELS

std::int32_t fourBytesAt(const std::uint8_t* bytes)
{
    std::int32_t four = 0;
    std::memcpy(&four, bytes, sizeof four);
    return four;
}

/// Fills `products`, row after row, with six rows of bytes times one strip of columns.
__attribute__((target("avx512f,avx512bw,avx512vl,avx512vnni"))) void
multiplyStrip512(const std::uint8_t* rows, std::size_t depth, const BytePanels::Block* blocks,
                 std::int32_t* products)
{
    __m512i sums[byteRowsTogether * blocksAcross];
#pragma GCC unroll 24
    for (__m512i& sum : sums)
        sum = _mm512_setzero_si512();
    for (std::size_t at = 0; at < depth; at += blockDepth, blocks += blocksAcross) {
#pragma GCC unroll 6
        for (std::size_t row = 0; row < byteRowsTogether; ++row) {
            const __m512i values = _mm512_set1_epi32(fourBytesAt(rows + row * depth + at));
#pragma GCC unroll 4
            for (std::size_t block = 0; block < blocksAcross; ++block) {
                // As the intrinsic, g++ 12 would copy each sum to another register and back.
                __asm__("vpdpbusd %2, %1, %0"
                        : "+v"(sums[row * blocksAcross + block])
                        : "v"(values), "v"(_mm512_load_si512(blocks + block)));
            }
        }
    }
#pragma GCC unroll 24
    for (std::size_t at = 0; at < byteRowsTogether * blocksAcross; ++at)
        _mm512_storeu_si512(products + at * blockColumns, sums[at]);
}

/// The same in registers of half the width, a block at a time.
__attribute__((target("avx2"))) void multiplyStrip256(const std::uint8_t* rows, std::size_t depth,
                                                      const BytePanels::Block* blocks, std::int32_t* products)
{
    for (std::size_t block = 0; block < blocksAcross; ++block) {
        __m256i sums[byteRowsTogether * 2];
#pragma GCC unroll 12
        for (__m256i& sum : sums)
            sum = _mm256_setzero_si256();
        for (std::size_t at = 0; at < depth; at += blockDepth) {
            const auto* const halves = reinterpret_cast<const __m256i*>(blocks + at + block);
#pragma GCC unroll 6
            for (std::size_t row = 0; row < byteRowsTogether; ++row) {
                const __m256i values = _mm256_set1_epi32(fourBytesAt(rows + row * depth + at));
                __asm__("%{vex%} vpdpbusd %2, %1, %0" : "+x"(sums[2 * row]) : "x"(values), "x"(halves[0]));
                __asm__("%{vex%} vpdpbusd %2, %1, %0"
                        : "+x"(sums[2 * row + 1])
                        : "x"(values), "x"(halves[1]));
            }
        }
#pragma GCC unroll 12
        for (std::size_t at = 0; at < byteRowsTogether * 2; ++at)
            _mm256_store_si256(
                reinterpret_cast<__m256i*>(products + at / 2 * stripColumns + block * blockColumns) + at % 2,
                sums[at]);
    }
}

/// The same without VNNI, half a block at a time.
__attribute__((target("avx2"))) void multiplyStripShort(const std::uint8_t* rows, std::size_t depth,
                                                        const BytePanels::Block* blocks,
                                                        std::int32_t* products)
{
    constexpr std::size_t halvesAcross = 2 * blocksAcross;
    for (std::size_t half = 0; half < halvesAcross; ++half) {
        __m256i sums[byteRowsTogether];
#pragma GCC unroll 6
        for (__m256i& sum : sums)
            sum = _mm256_setzero_si256();
        for (std::size_t at = 0; at < depth; at += blocksInShortSum * blockDepth) {
            const __m256i* const halves = reinterpret_cast<const __m256i*>(blocks + at) + half;
#pragma GCC unroll 6
            for (std::size_t row = 0; row < byteRowsTogether; ++row) {
                __m256i shortSum = _mm256_setzero_si256();
#pragma GCC unroll 4
                for (std::size_t block = 0; block < blocksInShortSum; ++block) {
                    const __m256i values =
                        _mm256_set1_epi32(fourBytesAt(rows + row * depth + at + block * blockDepth));
                    shortSum = _mm256_add_epi16(shortSum,
                                                _mm256_maddubs_epi16(values, halves[block * halvesAcross]));
                }
                sums[row] = _mm256_add_epi32(sums[row], _mm256_madd_epi16(shortSum, _mm256_set1_epi16(1)));
                // Else g++ 12 puts off the additions, and runs out of registers.
                __asm__("" : "+x"(sums[row]));
            }
        }
#pragma GCC unroll 6
        for (std::size_t row = 0; row < byteRowsTogether; ++row)
            _mm256_store_si256(reinterpret_cast<__m256i*>(products + row * stripColumns) + half, sums[row]);
    }
}

/// By ByteKernel.
constexpr std::array stripKernels{multiplyStrip512, multiplyStrip256, multiplyStripShort};

#else

constexpr std::array<void (*)(const std::uint8_t*, std::size_t, const BytePanels::Block*, std::int32_t*), 0>
    stripKernels;

#endif

} // namespace

std::vector<ByteKernel> byteKernels()
{
    std::vector<ByteKernel> kernels;
#ifdef PLATEAU_BYTE_KERNELS
    if (!__builtin_cpu_supports("avx2"))
        return kernels;
    if (__builtin_cpu_supports("avx512vnni") && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512vl"))
        kernels.push_back(ByteKernel::Vnni512);
    // Older compilers have no name for AVX-VNNI.
    std::array<unsigned, 4> features{};
    __get_cpuid_count(7, 1, features.data(), &features[1], &features[2], &features[3]);
    if ((features[0] & 16U) != 0)
        kernels.push_back(ByteKernel::Vnni256);
    kernels.push_back(ByteKernel::Avx2);
#endif
    return kernels;
}

BytePanels::BytePanels(const MatrixView& matrix, ByteKernel kernel)
    : m_kernel(kernel)
    , m_depth(paddedWidth(matrix.rows))
    , m_blocks(m_depth / blockDepth * paddedWidth(matrix.columns) / blockColumns)
    , m_scales(paddedWidth(matrix.columns))
    , m_sums(m_scales.size())
{
    std::vector<float> values(m_depth);
    for (std::size_t column = 0; column < matrix.columns; ++column) {
        for (std::size_t at = 0; at < matrix.rows; ++at)
            values[at] = matrix.data[column * matrix.columnStep + at * matrix.rowStep];
        const float step = m_scales[column] = stepOf(values, kernel);
        Block* const strip =
            &m_blocks[column / stripColumns * m_depth + column % stripColumns / blockColumns];
        int sum = 0;
        for (std::size_t at = 0; at < matrix.rows; ++at) {
            const auto level = std::int8_t(values[at] / step + std::copysign(0.5F, values[at]));
            strip[at / blockDepth * blocksAcross]
                .values[column % blockColumns * blockDepth + at % blockDepth] = level;
            sum += level;
        }
        m_sums[column] = float(sum) * step;
    }
}

void BytePanels::multiply(std::span<const float> rows, const float* bias, float* out) const
{
    const std::size_t count = rows.size() / m_depth;
    std::vector<std::uint8_t> bytes((count + byteRowsTogether) * m_depth);
    std::vector<RowScale> scales(count);
    roundRows(rows, bytes.data(), scales);

    const auto multiplyStrip = stripKernels.at(std::size_t(m_kernel));
    const std::size_t width = m_scales.size();
    alignas(Block) std::array<std::int32_t, byteRowsTogether * stripColumns> products{};
    for (std::size_t column = 0; column < width; column += stripColumns) {
        const ColumnScales columns{{&m_scales[column], stripColumns}, &m_sums[column], bias + column};
        for (std::size_t first = 0; first < count; first += byteRowsTogether) {
            multiplyStrip(&bytes[first * m_depth], m_depth, &m_blocks[column / stripColumns * m_depth],
                          products.data());
            scaleProducts(products.data(),
                          std::span(scales).subspan(first, std::min(byteRowsTogether, count - first)),
                          columns, out + first * width + column, width);
        }
    }
}

} // namespace plateau::simd
