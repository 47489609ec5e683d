#pragma once

#include "core/models/Scores.h"

#include <limits>

namespace plateau::simd {

/// Fills `scores`, which has its size already, as LogisticRegression defines them. `outputs` has `width`
/// values a row, `offsets` that many or none, and `norms` one a row.
void scoreLogistic(const float* outputs, std::size_t width, std::span<const float> offsets,
                   const float* norms, Scores& scores);

/// What the scores of some rows come to.
struct Tally
{
    static constexpr float infinity = std::numeric_limits<float>::infinity();

    // Over all the rows.
    float minPrediction = infinity;
    float maxPrediction = -infinity;
    // Over the rows that count.
    float maxChange = 0;
    float maxEntropy = 0;
    float minMargin = infinity;
    float sumEntropy = 0;
    float sumError = 0; ///< Of 1 − confidence.
};

/// `counts` is 1 for each row that counts, and 0 for the others.
[[nodiscard]] Tally tallyScores(const Scores& scores, const float* counts);

/// The position of the first of `values`, from `first` on, that is not above `bound`; else their number.
[[nodiscard]] std::size_t findAtMost(std::span<const float> values, std::size_t first, float bound);

} // namespace plateau::simd
