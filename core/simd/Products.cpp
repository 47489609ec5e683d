#include "core/simd/Products.h"

#include "core/simd/UsableTargets.h"

#include <algorithm>
#include <array>
#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/simd/Products.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace plateau::simd::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::ScalableTag<float>;
using Pack = hn::Vec<Floats>;
constexpr Floats floats;
constexpr std::size_t lanes = hn::MaxLanes(floats);

/// Four rows at a time keep the multipliers busy. Past the end, the last row stands in.
constexpr std::size_t together = 4;

HWY_INLINE std::array<const float*, together> rowsFrom(const float* data, std::size_t step, std::size_t first,
                                                       std::size_t count)
{
    return {data + first * step, data + std::min(first + 1, count - 1) * step,
            data + std::min(first + 2, count - 1) * step, data + std::min(first + 3, count - 1) * step};
}

void multiplyVector(const float* rows, std::span<const float> vector, std::span<float> out)
{
    const std::size_t width = vector.size();
    if (width < lanes) {
        for (std::size_t row = 0; row < out.size(); ++row)
            out[row] = std::inner_product(vector.begin(), vector.end(), rows + row * width, 0.0F);
        return;
    }
    // The last pack of a row overlaps the one before, whose entries get a weight of 0 there.
    const std::size_t last = width - lanes;
    const Pack tail = hn::IfThenZeroElse(hn::FirstN(floats, (lanes - width % lanes) % lanes),
                                         hn::LoadU(floats, vector.data() + last));
    // The processor's own prefetching stops at the end of each page.
    constexpr std::size_t ahead = 512;
    constexpr std::size_t cacheLine = 16;
    const std::size_t total = out.size() * width;
    std::size_t fetched = 0;
    for (std::size_t first = 0; first < out.size(); first += together) {
        for (const std::size_t end = std::min(total, (first + together) * width + ahead);
             width < ahead && fetched < end; fetched += cacheLine)
            hwy::Prefetch(rows + fetched);
        const auto [a, b, c, d] = rowsFrom(rows, width, first, out.size());
        Pack sumA = hn::Mul(hn::LoadU(floats, a + last), tail);
        Pack sumB = hn::Mul(hn::LoadU(floats, b + last), tail);
        Pack sumC = hn::Mul(hn::LoadU(floats, c + last), tail);
        Pack sumD = hn::Mul(hn::LoadU(floats, d + last), tail);
        for (std::size_t at = 0; at < last; at += lanes) {
            const Pack weights = hn::LoadU(floats, vector.data() + at);
            sumA = hn::MulAdd(hn::LoadU(floats, a + at), weights, sumA);
            sumB = hn::MulAdd(hn::LoadU(floats, b + at), weights, sumB);
            sumC = hn::MulAdd(hn::LoadU(floats, c + at), weights, sumC);
            sumD = hn::MulAdd(hn::LoadU(floats, d + at), weights, sumD);
        }
        out[std::min(first + 3, out.size() - 1)] = hn::GetLane(hn::SumOfLanes(floats, sumD));
        out[std::min(first + 2, out.size() - 1)] = hn::GetLane(hn::SumOfLanes(floats, sumC));
        out[std::min(first + 1, out.size() - 1)] = hn::GetLane(hn::SumOfLanes(floats, sumB));
        out[first] = hn::GetLane(hn::SumOfLanes(floats, sumA));
    }
}

constexpr std::size_t panelWidth = 2 * lanes;

/// Two sums side by side keep the adders busy.
struct Strip
{
    Pack low;
    Pack high;
};

/// Fills `Packs` packs of the product from `column` on, in `Rows` rows from `first` on.
template <std::size_t Rows, std::size_t Packs, typename T>
HWY_NOINLINE void multiplyBlock(const ViewOf<T>& left, std::size_t first, const PanelsOf<T>& right,
                                std::size_t column, const ProductRows<T>& out)
{
    constexpr hn::ScalableTag<T> values;
    constexpr std::size_t length = hn::MaxLanes(values);
    std::array<hn::Vec<decltype(values)>, Rows * Packs> sums;
    HWY_UNROLL(16)
    for (std::size_t at = 0; at < Rows * Packs; ++at)
        sums[at] = out.bias ? hn::LoadU(values, out.bias + column + at % Packs * length) : hn::Zero(values);
    const std::size_t rowStep = left.rowStep;
    const std::size_t columnStep = left.columnStep;
    const std::size_t offset = column % Panels::width;
    const T* factors = left.data + first * rowStep;
    for (const auto& line : std::span(right.panel(column), left.columns)) {
        HWY_UNROLL(16)
        for (std::size_t at = 0; at < Rows * Packs; ++at)
            sums[at] =
                hn::MulAdd(hn::Set(values, factors[at / Packs * rowStep]),
                           hn::Load(values, line.values.data() + offset + at % Packs * length), sums[at]);
        factors += columnStep;
    }

    const std::size_t count = std::min(Packs * length, right.columns() - column);
    T* const target = out.data + first * out.rowStep + column;
    std::array<T, Rows * Packs * length> whole;
    T* const place = count == Packs * length ? target : whole.data();
    const std::size_t step = count == Packs * length ? out.rowStep : Packs * length;
    HWY_UNROLL(16)
    for (std::size_t at = 0; at < Rows * Packs; ++at)
        hn::StoreU(sums[at], values, place + at / Packs * step + at % Packs * length);
    for (std::size_t row = 0; place != target && row < Rows; ++row)
        std::copy_n(place + row * step, count, target + row * out.rowStep);
}

/// Rows [first, end) in blocks of `Rows`, and the rest in a smaller one.
template <std::size_t Rows, std::size_t Packs, typename T>
HWY_INLINE void multiplyBlocks(const ViewOf<T>& left, std::size_t first, std::size_t end,
                               const PanelsOf<T>& right, std::size_t column, const ProductRows<T>& out)
{
    for (; first + Rows <= end; first += Rows)
        multiplyBlock<Rows, Packs>(left, first, right, column, out);
    if constexpr (Rows > 1)
        multiplyBlocks<Rows - 1, Packs>(left, first, end, right, column, out);
}

template <typename T>
void multiplyAllBlocks(const ViewOf<T>& left, const PanelsOf<T>& right, const ProductRows<T>& out)
{
    // As many sums as the registers hold.
    constexpr std::size_t blockRows = lanes >= 16 ? 8 : 6;
    constexpr std::size_t length = hn::MaxLanes(hn::ScalableTag<T>());
    constexpr std::size_t rowsInCache = 72;
    for (std::size_t top = 0; top < left.rows; top += rowsInCache) {
        const std::size_t end = std::min(left.rows, top + rowsInCache);
        for (std::size_t column = 0; column < right.columns(); column += 2 * length) {
            if (right.columns() - column <= length)
                multiplyBlocks<blockRows, 1>(left, top, end, right, column, out);
            else
                multiplyBlocks<blockRows, 2>(left, top, end, right, column, out);
        }
    }
}

void multiplyFloatPanels(const MatrixView& left, const Panels& right, const ProductRows<float>& out)
{
    multiplyAllBlocks(left, right, out);
}

void multiplyDoublePanels(const ViewOf<double>& left, const PanelsOf<double>& right,
                          const ProductRows<double>& out)
{
    multiplyAllBlocks(left, right, out);
}

/// A lane is a row, so there is no sum across lanes. `next` is fetched meanwhile.
HWY_INLINE void multiplyTile(const std::int16_t* tile, const std::int16_t* next, const MatrixView& right,
                             std::size_t output, float* out)
{
    constexpr hn::Rebind<std::int16_t, Floats> shorts;
    constexpr hn::Rebind<std::int32_t, Floats> integers;
    constexpr std::size_t packs = tileRows / lanes;
    std::array<Pack, packs> sums;
    HWY_UNROLL(16)
    for (std::size_t pack = 0; pack < packs; ++pack)
        sums[pack] = hn::Zero(floats);
    for (std::size_t at = 0; at < right.rows; ++at, tile += tileRows, next += tileRows) {
        hwy::Prefetch(next);
        hwy::Prefetch(next + tileRows / 2);
        const Pack weight = hn::Set(floats, right.data[at * right.rowStep + output * right.columnStep]);
        HWY_UNROLL(16)
        for (std::size_t pack = 0; pack < packs; ++pack) {
            const Pack values =
                hn::ConvertTo(floats, hn::PromoteTo(integers, hn::LoadU(shorts, tile + pack * lanes)));
            sums[pack] = hn::MulAdd(values, weight, sums[pack]);
        }
    }
    HWY_UNROLL(16)
    for (std::size_t pack = 0; pack < packs; ++pack)
        hn::StoreU(sums[pack], floats, out + pack * lanes);
}

void multiplyTiles(std::span<const std::int16_t> tiles, std::size_t first, std::size_t count,
                   const MatrixView& right, float* out)
{
    const std::size_t tileSize = tileRows * right.rows;
    for (std::size_t top = first - first % tileRows; top < first + count; top += tileRows) {
        const std::int16_t* const tile = tiles.data() + top * right.rows;
        const std::int16_t* const next =
            tiles.data() + std::min(top * right.rows + tileSize, tiles.size() - tileSize);
        if (right.columns == 1 && top >= first && top + tileRows <= first + count) {
            multiplyTile(tile, next, right, 0, out + (top - first));
            continue;
        }
        for (std::size_t output = 0; output < right.columns; ++output) {
            std::array<float, tileRows> sums;
            multiplyTile(tile, next, right, output, sums.data());
            for (std::size_t row = std::max(top, first); row < std::min(top + tileRows, first + count); ++row)
                out[(row - first) * right.columns + output] = sums[row - top];
        }
    }
}

float sumOfFalls(std::span<const float> from, const float* to)
{
    const Pack zero = hn::Zero(floats);
    Strip sums{zero, zero};
    std::size_t at = 0;
    for (; at + panelWidth <= from.size(); at += panelWidth) {
        const Pack low = hn::Sub(hn::LoadU(floats, &from[at]), hn::LoadU(floats, to + at));
        const Pack high = hn::Sub(hn::LoadU(floats, &from[at + lanes]), hn::LoadU(floats, to + at + lanes));
        sums = {hn::Add(sums.low, hn::Max(low, zero)), hn::Add(sums.high, hn::Max(high, zero))};
    }
    float sum = hn::GetLane(hn::SumOfLanes(floats, hn::Add(sums.low, sums.high)));
    for (; at < from.size(); ++at)
        sum += std::max(0.0F, from[at] - to[at]);
    return sum;
}

} // namespace plateau::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace plateau::simd {

HWY_EXPORT(multiplyVector);
HWY_EXPORT(multiplyFloatPanels);
HWY_EXPORT(multiplyDoublePanels);
HWY_EXPORT(multiplyTiles);
HWY_EXPORT(sumOfFalls);

void multiplyVector(const float* rows, std::span<const float> vector, std::span<float> out)
{
    HWY_DYNAMIC_DISPATCH(multiplyVector)(rows, vector, out);
}

template <typename T>
PanelsOf<T>::PanelsOf(const ViewOf<T>& matrix)
    : m_rows(matrix.rows)
    , m_columns(matrix.columns)
    , m_lines((m_columns + width - 1) / width * m_rows)
{
    Line* line = m_lines.data();
    for (std::size_t first = 0; first < m_columns; first += width) {
        const std::size_t count = std::min(width, m_columns - first);
        for (std::size_t row = 0; row < m_rows; ++row, ++line) {
            const T* const values = matrix.data + row * matrix.rowStep + first * matrix.columnStep;
            if (matrix.columnStep == 1)
                std::copy_n(values, count, line->values.data());
            for (std::size_t at = 0; matrix.columnStep != 1 && at < count; ++at)
                line->values[at] = values[at * matrix.columnStep];
        }
    }
}

template class PanelsOf<float>;
template class PanelsOf<double>;

void multiplyPanels(const MatrixView& left, const Panels& right, const ProductRows<float>& out)
{
    HWY_DYNAMIC_DISPATCH(multiplyFloatPanels)(left, right, out);
}

void multiplyPanels(const ViewOf<double>& left, const PanelsOf<double>& right, const ProductRows<double>& out)
{
    HWY_DYNAMIC_DISPATCH(multiplyDoublePanels)(left, right, out);
}

void multiplyTiles(std::span<const std::int16_t> tiles, std::size_t first, std::size_t count,
                   const MatrixView& right, float* out)
{
    HWY_DYNAMIC_DISPATCH(multiplyTiles)(tiles, first, count, right, out);
}

float sumOfFalls(std::span<const float> from, const float* to)
{
    return HWY_DYNAMIC_DISPATCH(sumOfFalls)(from, to);
}

} // namespace plateau::simd
#endif
