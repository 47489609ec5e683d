#pragma once

#include "core/project/Learner.h"

#include <optional>
#include <span>

namespace plateau {

/// Which items to list. An item must meet every condition. Duplicates go by the mark that they share.
struct ReviewFilter
{
    enum class Show { All, Labeled, Unlabeled, Later, Excluded, Flagged, Noted, Conflict };

    Show show = Show::All;                      ///< Unlabeled takes in the items that were put off.
    std::optional<ClassId> labelClass = {};     ///< Only items with this label.
    std::optional<ClassId> predictedClass = {}; ///< Only items with this prediction.
    /// Only these items, such as search hits, similar items or likely mistakes.
    std::optional<std::vector<ItemId>> among = {};
};

struct ReviewSort
{
    /// Listed keeps the order of ReviewFilter::among, and is the same as Item without it.
    enum class By { Listed, Item, Label, Prediction, Confidence, Annotator, Time, Note };

    By by = By::Listed;
    bool descending = false; ///< Either way, items with no value come last, and ties keep their order.
};

/// The items to show, in order. It reads no file and may run on any thread. The cells of a row come from
/// Project::cells(), Labels::markOf(), Labels::noteOf(), Labels::flags() and LabelLog::sourceOf().
/// @param predictions from Learner::predict(), or empty if there are none. A negative confidence
/// stands for a prediction that is hidden.
/// @throws Cancelled.
[[nodiscard]] std::vector<ItemId> reviewItems(const Snapshot& snapshot,
                                              std::span<const Prediction> predictions,
                                              const ReviewFilter& filter, const ReviewSort& sort = {},
                                              const Progress& progress = {});

} // namespace plateau
