#pragma once

#include "core/criteria/DrawnSample.h"
#include "core/data/Metrics.h"
#include "core/labels/Evidence.h"

namespace plateau {

class Frame;
struct CheckedPrediction;
struct Census;

/// How common each class is among the items that are not discarded; for numbers, their mean.
struct Proportions
{
    std::vector<Estimate> estimates; ///< In the order of Labels::classes(); one for numbers.
    std::size_t items = 0;           ///< That they speak of. Known discards are not among them.
    std::size_t labeled = 0;         ///< Of those.
    std::size_t sample = 0;          ///< The items that were drawn at random and have an answer.
    std::size_t sure = 0;      ///< Those of them that had half the chance, as the model was sure of them.
    std::size_t undecided = 0; ///< Those that were drawn and have none. Each may be of any class.
    double scale = 1;          ///< For numbers, the range of the labels.

    /// The widest margin as a share of `scale`: as it is, without the undecided items, and without the doubt
    /// about classes that came late either.
    double margin = 1;
    double marginOnceDecided = 1;
    double marginOfSample = 1;
    /// Why the early answers were left out of the sample, if they were.
    Setback outdatedBy = Setback::None;
};

/// Past this many items of a frame, the guesses for a sample of them are enough.
inline constexpr std::size_t guessedItems = 20'000;

/// The first `kept` items of `order`. `guesses` has a row of Frame::columns() for each of its items, or is
/// empty.
[[nodiscard]] DrawnSample drawnSample(const Frame& frame, const Census& census, std::span<const ItemId> order,
                                      std::span<const float> guesses, std::size_t kept);

/// Those of one group of items, or of all. `drawn` has the group's part of the frame's order.
/// @param checked gets the sample's answers beside what the guesses predicted for them, if there were
/// guesses.
[[nodiscard]] Proportions proportionsOf(const Frame& frame, const Census& census, const DrawnSample& drawn,
                                        std::vector<CheckedPrediction>* checked = nullptr);

} // namespace plateau
