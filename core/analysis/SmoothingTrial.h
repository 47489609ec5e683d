#pragma once

#include "core/features/Smoothing.h"
#include "core/models/Examples.h"

namespace plateau {

/// The first so many examples decide whether smoothing helps. Later ones would hardly change that.
inline constexpr std::size_t examplesToJudgeSmoothing = 256;

struct SmoothingTrial
{
    bool helps = true;        ///< Unless the labels are twenty times as likely without it.
    bool beatsChance = false; ///< They are far likelier with the features than if they were drawn at random.
};

/// Asks how likely the labels are to a Gaussian process of each class against the rest, with and without the
/// smoothing's features. Unlike cross-validation, that is not misled by the way in which the items were
/// chosen.
[[nodiscard]] SmoothingTrial trySmoothing(const Smoothing& smoothing, const Dataset& data,
                                          const Examples& examples);

} // namespace plateau
