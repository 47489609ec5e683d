#include "core/simd/SparseProducts.h"

#include "core/simd/UsableTargets.h"

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/simd/SparseProducts.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace plateau::simd::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// In strips of `Packs` packs, or of fewer if `out` is too short. The last strip overlaps the one before.
template <std::size_t Packs, typename T>
HWY_INLINE void multiplyInStrips(const SparseRow<T>& row, const T* right, std::span<T> out)
{
    constexpr hn::ScalableTag<T> d;
    constexpr std::size_t length = hn::MaxLanes(d);
    if constexpr (Packs > 1) {
        if (out.size() < Packs * length)
            return multiplyInStrips<Packs / 2>(row, right, out);
    }
    for (std::size_t next = 0; next < out.size(); next += Packs * length) {
        const std::size_t first = std::min(next, out.size() - Packs * length);
        std::array<hn::Vec<decltype(d)>, Packs> sums;
        HWY_UNROLL(8)
        for (std::size_t pack = 0; pack < Packs; ++pack)
            sums[pack] = hn::Zero(d);
        for (std::size_t entry = 0; entry < row.columns.size(); ++entry) {
            const T* const from = right + std::size_t(row.columns[entry]) * out.size() + first;
            const auto factor = hn::Set(d, row.values[entry]);
            HWY_UNROLL(8)
            for (std::size_t pack = 0; pack < Packs; ++pack)
                sums[pack] = hn::MulAdd(factor, hn::LoadU(d, from + pack * length), sums[pack]);
        }
        HWY_UNROLL(8)
        for (std::size_t pack = 0; pack < Packs; ++pack)
            hn::StoreU(sums[pack], d, &out[first + pack * length]);
    }
}

void multiplySparseFloats(const SparseRow<float>& row, const float* right, std::span<float> out)
{
    multiplyInStrips<8>(row, right, out);
}

void multiplySparseDoubles(const SparseRow<double>& row, const double* right, std::span<double> out)
{
    multiplyInStrips<8>(row, right, out);
}

} // namespace plateau::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace plateau::simd {

HWY_EXPORT(multiplySparseFloats);
HWY_EXPORT(multiplySparseDoubles);

void multiplySparseRow(const SparseRow<float>& row, const float* right, std::span<float> out)
{
    HWY_DYNAMIC_DISPATCH(multiplySparseFloats)(row, right, out);
}

void multiplySparseRow(const SparseRow<double>& row, const double* right, std::span<double> out)
{
    HWY_DYNAMIC_DISPATCH(multiplySparseDoubles)(row, right, out);
}

} // namespace plateau::simd
#endif
