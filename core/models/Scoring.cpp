#include "core/models/Scoring.h"

#include "core/simd/UsableTargets.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/models/Scoring.cpp"
#include <hwy/foreach_target.h>

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace plateau::simd::HWY_NAMESPACE {

// A lane is a row. Each template runs on whole packs, and then on the rows left over, one at a time.
namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::ScalableTag<float> packs;
constexpr hn::CappedTag<float, 1> singles;
constexpr std::size_t packSize = hn::MaxLanes(packs);

/// exp(x) for x ≤ 0, kept clear of the slow denormal numbers.
template <typename D>
HWY_INLINE hn::Vec<D> decay(D d, hn::Vec<D> x)
{
    return hn::Exp(d, hn::Max(x, hn::Set(d, -80)));
}

template <typename D>
void scoreTwoClasses(D d, std::size_t first, std::size_t end, const float* outputs, float offset,
                     const float* norms, Scores& scores)
{
    const auto zero = hn::Zero(d);
    const auto one = hn::Set(d, 1);
    float* const gap = scores.gap.data();
    // Two short loops overlap their steps better than one long one. Meanwhile `gap` holds the odds.
    for (std::size_t at = first; at < end; at += hn::Lanes(d))
        hn::StoreU(decay(d, hn::Neg(hn::Abs(hn::LoadU(d, outputs + at)))), d, gap + at);
    for (std::size_t at = first; at < end; at += hn::Lanes(d)) {
        const auto output = hn::LoadU(d, outputs + at);
        const auto leaning = hn::Add(output, hn::Set(d, offset));
        const auto margin = hn::Abs(output);
        const auto odds = hn::LoadU(d, gap + at);
        const auto high = hn::Div(one, hn::Add(one, odds));
        const auto low = hn::Mul(odds, high);
        const auto isOverruled = hn::Xor(hn::Gt(output, zero), hn::Gt(leaning, zero));
        hn::StoreU(hn::IfThenElseZero(hn::Gt(leaning, zero), one), d, &scores.prediction[at]);
        hn::StoreU(hn::IfThenElse(isOverruled, low, high), d, &scores.confidence[at]);
        hn::StoreU(hn::Sub(high, low), d, gap + at);
        hn::StoreU(margin, d, &scores.margin[at]);
        hn::StoreU(hn::Abs(leaning), d, &scores.lead[at]);
        hn::StoreU(hn::Mul(hn::Mul(hn::Add(high, high), low), hn::LoadU(d, norms + at)), d,
                   &scores.change[at]);
        hn::StoreU(hn::MulAdd(margin, low, hn::Log(d, hn::Add(one, odds))), d, &scores.entropy[at]);
    }
}

template <typename D>
struct Leaders
{
    hn::Vec<D> position;
    hn::Vec<D> first;
    hn::Vec<D> second;
};

/// `values` has one pack for each class.
template <typename D>
HWY_INLINE Leaders<D> leadersOf(D d, const float* values, std::size_t classes, std::span<const float> offsets)
{
    const auto lowest = hn::Set(d, std::numeric_limits<float>::lowest());
    Leaders<D> leaders{hn::Zero(d), lowest, lowest};
    for (std::size_t k = 0; k < classes; ++k) {
        const auto value =
            hn::Add(hn::LoadU(d, values + k * hn::Lanes(d)), hn::Set(d, offsets.empty() ? 0 : offsets[k]));
        leaders = {hn::IfThenElse(hn::Gt(value, leaders.first), hn::Set(d, float(k)), leaders.position),
                   hn::Max(leaders.first, value), hn::Max(leaders.second, hn::Min(leaders.first, value))};
    }
    return leaders;
}

template <typename D>
void scoreManyClasses(D d, std::size_t first, std::size_t end, const float* outputs, std::size_t classes,
                      std::span<const float> offsets, const float* norms, Scores& scores)
{
    const std::size_t lanes = hn::Lanes(d);
    std::vector<float> byClass((end - first) * classes);
    for (std::size_t row = 0; row < end - first; ++row) {
        for (std::size_t k = 0; k < classes; ++k)
            byClass[(row / lanes * classes + k) * lanes + row % lanes] = outputs[(first + row) * classes + k];
    }
    const auto zero = hn::Zero(d);
    const auto one = hn::Set(d, 1);
    for (std::size_t at = first; at < end; at += lanes) {
        float* const values = &byClass[(at - first) * classes];
        const Leaders<D> plain = leadersOf(d, values, classes, {});
        const Leaders<D> leaning = offsets.empty() ? plain : leadersOf(d, values, classes, offsets);

        auto sum = zero;
        auto squares = zero;
        auto logarithms = zero;
        auto runnerUp = zero;
        for (std::size_t k = 0; k < classes; ++k) {
            const auto value = hn::LoadU(d, values + k * lanes);
            const auto odds = decay(d, hn::Sub(value, plain.first));
            sum = hn::Add(sum, odds);
            squares = hn::MulAdd(odds, odds, squares);
            logarithms = hn::MulAdd(odds, hn::Sub(value, plain.first), logarithms);
            runnerUp = hn::IfThenElse(hn::Eq(value, plain.second), odds, runnerUp);
            hn::StoreU(odds, d, values + k * lanes);
        }
        const auto highest = hn::Div(one, sum);
        const auto halfSquares =
            hn::Mul(hn::MulAdd(squares, hn::Mul(highest, highest), one), hn::Set(d, 0.5F));
        auto change = zero;
        auto confidence = zero;
        for (std::size_t k = 0; k < classes; ++k) {
            const auto p = hn::Mul(hn::LoadU(d, values + k * lanes), highest);
            change = hn::MulAdd(p, hn::Sqrt(hn::Max(hn::Sub(halfSquares, p), zero)), change);
            confidence = hn::IfThenElse(hn::Eq(leaning.position, hn::Set(d, float(k))), p, confidence);
        }
        hn::StoreU(leaning.position, d, &scores.prediction[at]);
        hn::StoreU(confidence, d, &scores.confidence[at]);
        hn::StoreU(hn::Mul(highest, hn::Sub(one, runnerUp)), d, &scores.gap[at]);
        hn::StoreU(hn::Sub(plain.first, plain.second), d, &scores.margin[at]);
        hn::StoreU(hn::Sub(leaning.first, leaning.second), d, &scores.lead[at]);
        hn::StoreU(hn::Mul(change, hn::LoadU(d, norms + at)), d, &scores.change[at]);
        hn::StoreU(hn::NegMulAdd(logarithms, highest, hn::Log(d, sum)), d, &scores.entropy[at]);
    }
}

void scoreLogistic(const float* outputs, std::size_t width, std::span<const float> offsets,
                   const float* norms, Scores& scores)
{
    const std::size_t count = scores.gap.size();
    const std::size_t whole = count - count % packSize;
    if (width == 1) {
        const float offset = offsets.empty() ? 0 : offsets[0];
        scoreTwoClasses(packs, 0, whole, outputs, offset, norms, scores);
        scoreTwoClasses(singles, whole, count, outputs, offset, norms, scores);
    } else {
        scoreManyClasses(packs, 0, whole, outputs, width, offsets, norms, scores);
        scoreManyClasses(singles, whole, count, outputs, width, offsets, norms, scores);
    }
}

template <typename D>
void addToTally(D d, std::size_t first, std::size_t end, const Scores& scores, const float* counts,
                Tally& tally)
{
    const auto one = hn::Set(d, 1);
    auto minPrediction = hn::Set(d, tally.minPrediction);
    auto maxPrediction = hn::Set(d, tally.maxPrediction);
    auto maxChange = hn::Set(d, tally.maxChange);
    auto maxEntropy = hn::Set(d, tally.maxEntropy);
    auto minMargin = hn::Set(d, tally.minMargin);
    auto sumEntropy = hn::Zero(d);
    auto sumError = hn::Zero(d);
    for (std::size_t at = first; at < end; at += hn::Lanes(d)) {
        const auto isCounted = hn::Eq(hn::LoadU(d, counts + at), one);
        const auto prediction = hn::LoadU(d, &scores.prediction[at]);
        const auto entropy = hn::IfThenElseZero(isCounted, hn::LoadU(d, &scores.entropy[at]));
        minPrediction = hn::Min(minPrediction, prediction);
        maxPrediction = hn::Max(maxPrediction, prediction);
        maxChange = hn::Max(maxChange, hn::IfThenElseZero(isCounted, hn::LoadU(d, &scores.change[at])));
        maxEntropy = hn::Max(maxEntropy, entropy);
        minMargin = hn::Min(minMargin, hn::IfThenElse(isCounted, hn::LoadU(d, &scores.margin[at]),
                                                      hn::Set(d, Tally::infinity)));
        sumEntropy = hn::Add(sumEntropy, entropy);
        sumError = hn::Add(sumError,
                           hn::IfThenElseZero(isCounted, hn::Sub(one, hn::LoadU(d, &scores.confidence[at]))));
    }
    tally.minPrediction = hn::GetLane(hn::MinOfLanes(d, minPrediction));
    tally.maxPrediction = hn::GetLane(hn::MaxOfLanes(d, maxPrediction));
    tally.maxChange = hn::GetLane(hn::MaxOfLanes(d, maxChange));
    tally.maxEntropy = hn::GetLane(hn::MaxOfLanes(d, maxEntropy));
    tally.minMargin = hn::GetLane(hn::MinOfLanes(d, minMargin));
    tally.sumEntropy += hn::GetLane(hn::SumOfLanes(d, sumEntropy));
    tally.sumError += hn::GetLane(hn::SumOfLanes(d, sumError));
}

Tally tallyScores(const Scores& scores, const float* counts)
{
    const std::size_t count = scores.gap.size();
    const std::size_t whole = count - count % packSize;
    Tally tally;
    addToTally(packs, 0, whole, scores, counts, tally);
    addToTally(singles, whole, count, scores, counts, tally);
    return tally;
}

std::size_t findAtMost(std::span<const float> values, std::size_t first, float bound)
{
    while (first + packSize <= values.size() &&
           hn::AllTrue(packs, hn::Gt(hn::LoadU(packs, &values[first]), hn::Set(packs, bound))))
        first += packSize;
    while (first < values.size() && values[first] > bound)
        ++first;
    return first;
}

} // namespace plateau::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace plateau::simd {

HWY_EXPORT(scoreLogistic);
HWY_EXPORT(tallyScores);
HWY_EXPORT(findAtMost);

void scoreLogistic(const float* outputs, std::size_t width, std::span<const float> offsets,
                   const float* norms, Scores& scores)
{
    HWY_DYNAMIC_DISPATCH(scoreLogistic)(outputs, width, offsets, norms, scores);
}

Tally tallyScores(const Scores& scores, const float* counts)
{
    return HWY_DYNAMIC_DISPATCH(tallyScores)(scores, counts);
}

std::size_t findAtMost(std::span<const float> values, std::size_t first, float bound)
{
    return HWY_DYNAMIC_DISPATCH(findAtMost)(values, first, bound);
}

} // namespace plateau::simd
#endif
