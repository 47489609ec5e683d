#pragma once

#include "core/data/Metrics.h"

namespace plateau {

// The mean of a finite population from a random sample, with a model's guesses to narrow it. This is
// the regression estimator of survey sampling, also known as prediction-powered inference: the sample's mean,
// corrected by how much the guesses for the sample differ from those for everyone. It is right however bad
// the guesses are, as long as none was made by a model that had seen its own answer.

struct SampledValue
{
    double value = 0;
    double guess = 0;
    /// How many items it stands for. It is 0 for a discarded one, which is no part of the mean.
    double weight = 1;
    /// One over the chance that it was asked once it was drawn, in a sample with a second phase.
    double expansion = 1;
};

struct Population
{
    double size = 0;
    double meanGuess = 0;
    double guessed = 0; ///< How many of its items, drawn at random, `meanGuess` is from; 0 to use no guesses.
};

/// For values that are 0 or 1. The interval is Wilson's with the correction for continuity, at the size of
/// the plain sample that would be as precise (after Korn and Graubard 1998).
[[nodiscard]] Estimate sampledProportion(std::span<const SampledValue> sample, const Population& population);

/// For any values. The interval is Student's, and is drawn out on the side to which the errors are skewed.
[[nodiscard]] Estimate sampledMean(std::span<const SampledValue> sample, const Population& population);

} // namespace plateau
