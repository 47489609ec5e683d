#pragma once

#include "core/base/Progress.h"
#include "core/goals/Claim.h"
#include "core/project/Snapshot.h"

#include <optional>

// Several annotators, each with a file of their own. These functions may run on any thread, never change the
// project, and throw Error or Cancelled. To settle conflicts, see LabelLog::conflicts() and answersOf().

namespace plateau {

struct ShareOptions
{
    std::string annotator; ///< The name that the copy records; empty for the login name of whoever opens it.
    std::size_t part = 0;  ///< From 0.
    std::size_t parts = 1; ///< 1 for a whole copy.
    std::size_t overlap = 50; ///< How many random unlabeled items every part is asked, to measure agreement.
    bool blind =
        false; ///< The copy has no decision of anyone else on the items that `annotator` has yet to see.
};

/// Writes a copy of the project for another annotator. It has every item and label, but asks only its part.
/// It has no label that the import hid, and no path.
/// @throws Error if `path` exists, or if a share is to be divided again.
void writeShare(const Snapshot& snapshot, const QString& path, const ShareOptions& options,
                const Progress& progress = {});

/// The claim that stands in the project, if that share would start without it.
[[nodiscard]] std::optional<ClaimLoss> claimLossInShare(const Snapshot& snapshot,
                                                        const ShareOptions& options);

/// Where a share has its own copies of the pictures, if their paths would tell hidden labels.
[[nodiscard]] QString sharePicturesFolder(const QString& share);

/// What merging another copy would do, for Project::merge().
struct MergePlan
{
    std::size_t labels = 0;    ///< Items whose labels or exclusion change.
    std::size_t overlap = 0;   ///< Items that both sides labeled independently, now or before.
    std::size_t agreed = 0;    ///< Those on which they first agreed.
    std::size_t conflicts = 0; ///< All that are unsettled after the merge.
    /// Cohen's kappa on the overlap. Nothing if there is none, for numbers, or if it holds only one class.
    std::optional<double> kappa;
    std::vector<std::string> newClasses;
    std::vector<std::string> warnings;

    Revision revision = 0;     ///< Of the snapshot.
    std::vector<Event> events; ///< Empty if the other copy has nothing new.
    /// Where items may have several classes: kappa for each, by name. `kappa` is then over all of them at
    /// once.
    std::vector<std::pair<std::string, std::optional<double>>> classKappas;
};

/// Compares the project with the copy at `other`, which is only read and may be open elsewhere.
/// @throws Error if that is no copy of this project, or has data that this one lacks.
[[nodiscard]] MergePlan planMerge(const Snapshot& snapshot, const QString& other,
                                  const Progress& progress = {});

} // namespace plateau
