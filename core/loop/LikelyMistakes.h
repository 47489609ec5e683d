#pragma once

#include "core/base/Progress.h"
#include "core/labels/Labels.h"
#include "core/loop/Settings.h"

namespace plateau {

class Dataset;

/// A label that models which never saw it disagree with.
struct Mistake
{
    ItemId item = -1;
    Label label;
    Label suggested; ///< Never the label itself.
    /// From 0.5 to 1: the suggestion's share of the probability of the two classes. For numbers, the share of
    /// right labels that would lie nearer to the suggestion.
    double doubt = 0;
};

/// What becomes of labels that were confirmed.
enum class Confirmed { LeftOut, Included };

/// The labels that cross-validation disagrees with, worst first. Check labels are judged too.
/// `items` has a row for each item.
/// @throws Error if there are too few labels to tell; Cancelled.
[[nodiscard]] std::vector<Mistake> likelyMistakes(const Labels& labels, const Settings& settings,
                                                  const Dataset& items, const Progress& progress = {},
                                                  Confirmed confirmed = Confirmed::LeftOut);

} // namespace plateau
