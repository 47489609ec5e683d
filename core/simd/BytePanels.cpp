#include "core/simd/BytePanels.h"

#include "core/simd/Networks.h"

#include <algorithm>
#include <cmath>
#include <cstring>

// Highway 1.0 has no product of bytes, so this one kernel names its instructions.
#if defined(__x86_64__) && defined(__GNUC__)
#define PLATEAU_VNNI __attribute__((target("avx512f,avx512bw,avx512vl,avx512vnni")))
// The intrinsics of g++ 12 start from undefined vectors on purpose, and it warns of them.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <immintrin.h>
#pragma GCC diagnostic pop
#endif

namespace plateau::simd {

namespace {

constexpr std::size_t blockColumns = 16;
constexpr std::size_t blockDepth = 4;
constexpr std::size_t blocksAcross = 4;
constexpr std::size_t stripColumns = blocksAcross * blockColumns;

#ifdef PLATEAU_VNNI

/// Six rows of four blocks fill 24 of the 32 registers.
constexpr std::size_t byteRowsTogether = 6;

/// A value is lowest + step × its byte.
struct RowScale
{
    float lowest = 0;
    float step = 0;
};

PLATEAU_VNNI RowScale roundRow(const float* row, std::size_t depth, std::uint8_t* bytes)
{
    __m512 low = _mm512_loadu_ps(row);
    __m512 high = low;
    for (std::size_t at = blockColumns; at < depth; at += blockColumns) {
        low = _mm512_min_ps(low, _mm512_loadu_ps(row + at));
        high = _mm512_max_ps(high, _mm512_loadu_ps(row + at));
    }
    // Most values of some rows are near 0, which must therefore be exact.
    const float lowest = std::min(_mm512_reduce_min_ps(low), 0.0F);
    const float step = std::max((std::max(_mm512_reduce_max_ps(high), 0.0F) - lowest) / 254, 1e-20F);
    const float zero = std::ceil(-lowest / step);
    for (std::size_t at = 0; at < depth; at += blockColumns) {
        const __m512 level =
            _mm512_fmadd_ps(_mm512_loadu_ps(row + at), _mm512_set1_ps(1 / step), _mm512_set1_ps(zero));
        _mm_storeu_si128(reinterpret_cast<__m128i*>(bytes + at),
                         _mm512_cvtusepi32_epi8(_mm512_cvtps_epi32(level)));
    }
    return {-zero * step, step};
}

/// Fills `products`, row after row, with six rows of bytes times one strip of columns.
PLATEAU_VNNI void multiplyByteStrip(const std::uint8_t* rows, std::size_t depth,
                                    const BytePanels::Block* blocks, std::int32_t* products)
{
    __m512i sums[byteRowsTogether * blocksAcross];
#pragma GCC unroll 24
    for (__m512i& sum : sums)
        sum = _mm512_setzero_si512();
    for (std::size_t at = 0; at < depth; at += blockDepth, blocks += blocksAcross) {
#pragma GCC unroll 6
        for (std::size_t row = 0; row < byteRowsTogether; ++row) {
            std::int32_t four = 0;
            std::memcpy(&four, rows + row * depth + at, sizeof four);
            const __m512i values = _mm512_set1_epi32(four);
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

struct ColumnScales
{
    const float* scales = nullptr;
    const float* sums = nullptr;
    const float* bias = nullptr;
};

PLATEAU_VNNI void scaleStrip(const std::int32_t* products, RowScale row, const ColumnScales& columns,
                             float* out)
{
    for (std::size_t at = 0; at < stripColumns; at += blockColumns) {
        const __m512 product = _mm512_mul_ps(_mm512_cvtepi32_ps(_mm512_loadu_si512(products + at)),
                                             _mm512_loadu_ps(columns.scales + at));
        const __m512 rest = _mm512_fmadd_ps(_mm512_set1_ps(row.lowest), _mm512_loadu_ps(columns.sums + at),
                                            _mm512_loadu_ps(columns.bias + at));
        _mm512_storeu_ps(out + at, _mm512_fmadd_ps(product, _mm512_set1_ps(row.step), rest));
    }
}

#endif

} // namespace

BytePanels::BytePanels(const MatrixView& matrix)
    : m_depth(paddedWidth(matrix.rows))
    , m_blocks(m_depth / blockDepth * paddedWidth(matrix.columns) / blockColumns)
    , m_scales(paddedWidth(matrix.columns))
    , m_sums(m_scales.size())
{
    for (std::size_t column = 0; column < matrix.columns; ++column) {
        const float* const values = matrix.data + column * matrix.columnStep;
        float largest = 1e-20F;
        for (std::size_t at = 0; at < matrix.rows; ++at)
            largest = std::max(largest, std::abs(values[at * matrix.rowStep]));
        m_scales[column] = largest / 127;
        Block* const strip =
            &m_blocks[column / stripColumns * m_depth + column % stripColumns / blockColumns];
        for (std::size_t at = 0; at < matrix.rows; ++at) {
            const auto level = std::int8_t(std::lrint(values[at * matrix.rowStep] / m_scales[column]));
            strip[at / blockDepth * blocksAcross]
                .values[column % blockColumns * blockDepth + at % blockDepth] = level;
            m_sums[column] += float(level);
        }
        m_sums[column] *= m_scales[column];
    }
}

#ifdef PLATEAU_VNNI

bool BytePanels::areSupported()
{
    return __builtin_cpu_supports("avx512vnni") && __builtin_cpu_supports("avx512bw") &&
           __builtin_cpu_supports("avx512vl");
}

void BytePanels::multiply(std::span<const float> rows, const float* bias, float* out) const
{
    const std::size_t count = rows.size() / m_depth;
    std::vector<std::uint8_t> bytes((count + byteRowsTogether) * m_depth);
    std::vector<RowScale> scales(count);
    for (std::size_t row = 0; row < count; ++row)
        scales[row] = roundRow(&rows[row * m_depth], m_depth, &bytes[row * m_depth]);

    const std::size_t width = m_scales.size();
    alignas(Block) std::array<std::int32_t, byteRowsTogether * stripColumns> products{};
    for (std::size_t column = 0; column < width; column += stripColumns) {
        const ColumnScales columns{&m_scales[column], &m_sums[column], bias + column};
        for (std::size_t first = 0; first < count; first += byteRowsTogether) {
            multiplyByteStrip(&bytes[first * m_depth], m_depth, &m_blocks[column / stripColumns * m_depth],
                              products.data());
            for (std::size_t row = first; row < std::min(count, first + byteRowsTogether); ++row)
                scaleStrip(&products[(row - first) * stripColumns], scales[row], columns,
                           out + row * width + column);
        }
    }
}

#else

bool BytePanels::areSupported()
{
    return false;
}

void BytePanels::multiply(std::span<const float>, const float*, float*) const
{
    std::abort();
}

#endif

} // namespace plateau::simd
