#include "core/simd/Decay.h"

#include "core/simd/UsableTargets.h"

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/simd/Decay.cpp"
#include <hwy/foreach_target.h>

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace plateau::simd::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <typename T>
HWY_INLINE void decayPack(T* values, T rate, T height)
{
    constexpr hn::ScalableTag<T> d;
    const auto powers = hn::Max(hn::Mul(hn::LoadU(d, values), hn::Set(d, -rate)), hn::Set(d, -60));
    hn::StoreU(hn::Mul(hn::Exp(d, powers), hn::Set(d, height)), d, values);
}

template <typename T>
HWY_INLINE void decayAll(std::span<T> values, T rate, T height)
{
    std::array<T, hn::MaxLanes(hn::ScalableTag<T>())> rest{};
    for (; values.size() >= rest.size(); values = values.subspan(rest.size()))
        decayPack(values.data(), rate, height);
    std::ranges::copy(values, rest.begin());
    decayPack(rest.data(), rate, height);
    std::copy_n(rest.begin(), values.size(), values.begin());
}

void decayFloats(std::span<float> values, float rate, float height)
{
    decayAll(values, rate, height);
}

void decayDoubles(std::span<double> values, double rate, double height)
{
    decayAll(values, rate, height);
}

} // namespace plateau::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace plateau::simd {

HWY_EXPORT(decayFloats);
HWY_EXPORT(decayDoubles);

void decay(std::span<float> values, float rate, float height)
{
    HWY_DYNAMIC_DISPATCH(decayFloats)(values, rate, height);
}

void decay(std::span<double> values, double rate, double height)
{
    HWY_DYNAMIC_DISPATCH(decayDoubles)(values, rate, height);
}

} // namespace plateau::simd
#endif
