#include "core/simd/Networks.h"

#include "core/simd/UsableTargets.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/simd/Networks.cpp"
#include <hwy/foreach_target.h>

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace plateau::simd::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::ScalableTag<float> packed;
constexpr std::size_t packLength = hn::MaxLanes(packed);

void normaliseRows(std::span<const float> rows, const Normalisation& how, float* out)
{
    const std::size_t step = paddedWidth(how.width);
    for (const float* row = rows.data(); row < rows.data() + rows.size(); row += step, out += step) {
        auto sums = hn::Zero(packed);
        for (std::size_t at = 0; at < step; at += packLength)
            sums = hn::Add(sums, hn::LoadU(packed, row + at));
        const auto mean = hn::Div(hn::SumOfLanes(packed, sums), hn::Set(packed, float(how.width)));
        auto squares = hn::Zero(packed);
        for (std::size_t at = 0; at < how.width; at += packLength) {
            const auto deviation =
                hn::IfThenElseZero(hn::FirstN(packed, std::min(packLength, how.width - at)),
                                   hn::Sub(hn::LoadU(packed, row + at), mean));
            squares = hn::MulAdd(deviation, deviation, squares);
        }
        const float variance = hn::GetLane(hn::SumOfLanes(packed, squares)) / float(how.width);
        const auto factor = hn::Set(packed, 1 / std::sqrt(variance + how.epsilon));
        for (std::size_t at = 0; at < step; at += packLength) {
            const auto score = hn::Mul(hn::Sub(hn::LoadU(packed, row + at), mean), factor);
            hn::StoreU(
                hn::MulAdd(score, hn::LoadU(packed, how.scale + at), hn::LoadU(packed, how.shift + at)),
                packed, out + at);
        }
    }
}

/// By Abramowitz and Stegun 7.1.28, 1 − erf z is p(z)^−16 within 3e-7. Then x Φ(x) = max(x, 0) − ½ |x| p^−16.
void applyGelu(std::span<float> values)
{
    constexpr std::array terms{0.0002765672F, 0.0001520143F, 0.0092705272F,
                               0.0422820123F, 0.0705230784F, 1.0F};
    for (std::size_t at = 0; at < values.size(); at += packLength) {
        const auto x = hn::LoadU(packed, &values[at]);
        const auto size = hn::Min(hn::Abs(x), hn::Set(packed, 8));
        const auto z = hn::Mul(size, hn::Set(packed, 1 / std::numbers::sqrt2_v<float>));
        auto power = hn::Set(packed, 0.0000430638F);
        HWY_UNROLL(6)
        for (const float term : terms)
            power = hn::MulAdd(power, z, hn::Set(packed, term));
        HWY_UNROLL(4)
        for (int squaring = 0; squaring < 4; ++squaring)
            power = hn::Mul(power, power);
        hn::StoreU(hn::NegMulAdd(hn::Set(packed, 0.5F), hn::Div(size, power), hn::Max(x, hn::Zero(packed))),
                   packed, &values[at]);
    }
}

void softmaxRows(std::span<float> rows, std::size_t width)
{
    const std::size_t used = (width + packLength - 1) / packLength * packLength;
    // Lower powers would end as denormal numbers, which are slow.
    const auto floor = hn::Set(packed, -50);
    for (float* row = rows.data(); row < rows.data() + rows.size(); row += paddedWidth(width)) {
        std::fill(row + width, row + used, std::numeric_limits<float>::lowest());
        auto highest = hn::LoadU(packed, row);
        for (std::size_t at = packLength; at < used; at += packLength)
            highest = hn::Max(highest, hn::LoadU(packed, row + at));
        highest = hn::MaxOfLanes(packed, highest);
        auto sums = hn::Zero(packed);
        for (std::size_t at = 0; at < used; at += packLength) {
            const auto odds = hn::Exp(packed, hn::Max(hn::Sub(hn::LoadU(packed, row + at), highest), floor));
            sums = hn::Add(sums, odds);
            hn::StoreU(odds, packed, row + at);
        }
        const auto factor = hn::Div(hn::Set(packed, 1), hn::SumOfLanes(packed, sums));
        for (std::size_t at = 0; at < used; at += packLength)
            hn::StoreU(hn::Mul(hn::LoadU(packed, row + at), factor), packed, row + at);
    }
}

void roundRows(std::span<const float> rows, std::uint8_t* bytes, std::span<RowScale> scales)
{
    constexpr hn::Rebind<std::uint8_t, decltype(packed)> narrow;
    const std::size_t depth = rows.size() / std::max<std::size_t>(1, scales.size());
    for (const float* row = rows.data(); RowScale & scale : scales) {
        // Most values of some rows are near 0, which must therefore be exact.
        auto low = hn::Zero(packed);
        auto high = low;
        for (std::size_t at = 0; at < depth; at += 2 * packLength) {
            const auto first = hn::LoadU(packed, row + at);
            const auto second = hn::LoadU(packed, row + at + packLength);
            low = hn::Min(low, hn::Min(first, second));
            high = hn::Max(high, hn::Max(first, second));
        }
        const float lowest = hn::GetLane(hn::MinOfLanes(packed, low));
        const float step = std::max((hn::GetLane(hn::MaxOfLanes(packed, high)) - lowest) / 254, 1e-20F);
        const float zero = std::ceil(-lowest / step);
        for (std::size_t at = 0; at < depth; at += packLength) {
            const auto level =
                hn::MulAdd(hn::LoadU(packed, row + at), hn::Set(packed, 1 / step), hn::Set(packed, zero));
            hn::StoreU(hn::DemoteTo(narrow, hn::NearestInt(level)), narrow, bytes + at);
        }
        scale = {-zero * step, step};
        row += depth;
        bytes += depth;
    }
}

void scaleProducts(const std::int32_t* products, std::span<const RowScale> rows, const ColumnScales& columns,
                   float* out, std::size_t outStep)
{
    constexpr hn::Rebind<std::int32_t, decltype(packed)> integers;
    const std::size_t width = columns.steps.size();
    for (std::size_t at = 0; at < width; at += packLength) {
        const auto steps = hn::LoadU(packed, &columns.steps[at]);
        const auto sums = hn::LoadU(packed, columns.sums + at);
        const auto bias = hn::LoadU(packed, columns.bias + at);
        for (std::size_t row = 0; row < rows.size(); ++row) {
            const auto product =
                hn::Mul(hn::ConvertTo(packed, hn::LoadU(integers, products + row * width + at)), steps);
            const auto rest = hn::MulAdd(hn::Set(packed, rows[row].lowest), sums, bias);
            hn::StoreU(hn::MulAdd(product, hn::Set(packed, rows[row].step), rest), packed,
                       out + row * outStep + at);
        }
    }
}

} // namespace plateau::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace plateau::simd {

HWY_EXPORT(normaliseRows);
HWY_EXPORT(applyGelu);
HWY_EXPORT(softmaxRows);
HWY_EXPORT(roundRows);
HWY_EXPORT(scaleProducts);

void normaliseRows(std::span<const float> rows, const Normalisation& how, float* out)
{
    HWY_DYNAMIC_DISPATCH(normaliseRows)(rows, how, out);
}

void applyGelu(std::span<float> values)
{
    HWY_DYNAMIC_DISPATCH(applyGelu)(values);
}

void softmaxRows(std::span<float> rows, std::size_t width)
{
    HWY_DYNAMIC_DISPATCH(softmaxRows)(rows, width);
}

void roundRows(std::span<const float> rows, std::uint8_t* bytes, std::span<RowScale> scales)
{
    HWY_DYNAMIC_DISPATCH(roundRows)(rows, bytes, scales);
}

void scaleProducts(const std::int32_t* products, std::span<const RowScale> rows, const ColumnScales& columns,
                   float* out, std::size_t outStep)
{
    HWY_DYNAMIC_DISPATCH(scaleProducts)(products, rows, columns, out, outStep);
}

} // namespace plateau::simd
#endif
