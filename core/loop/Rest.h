#pragma once

#include "core/loop/Status.h"

#include <unordered_set>

namespace plateau {

/// Random items with an answer, in two strata: doubtful and easy.
struct RestSample
{
    std::span<const CheckedPrediction> checked;
    std::unordered_set<ItemId> doubtful; ///< It may hold other items too.
    double doubtfulItems = 0; ///< How many more of the open items are doubtful than `doubtful` names.
    std::size_t heldOut = 0;  ///< The labels that the checked predictions did not learn from.
};

/// Only the task and the counts of `status` are read.
[[nodiscard]] std::optional<RestScore> scoreOfRest(const Labels& labels, const Status& status,
                                                   const RestSample& given);

/// How right the predictions are for the items that have no label (ours). Nothing if there is no such item,
/// or no check item to tell by.
///
/// The sampler takes the doubtful items, so those that are left are easier than a random one. Each round
/// lists its most doubtful items, with the check items among them. As far as that list has been answered, the
/// sampler has passed: it would have asked the check items there too. The other check items met exactly the
/// test that the unlabeled items met, and so are a random sample of their like.
///
/// What that sample cannot speak for widens the interval: items that were put off, and items that left in
/// another way, as through a search. `status` has the counts and the last round's check predictions.
[[nodiscard]] std::optional<RestScore>
scoreOfRest(const Labels& labels, std::span<const RoundSummary> history, const Status& status);

/// A stop may come while the interval of Status::rest is still wide. This gives the few check items that
/// would narrow it. Nothing if it is narrow enough, or is wide for a reason that check items do not mend.
[[nodiscard]] std::optional<Narrowing> narrowingOf(const Labels& labels,
                                                   std::span<const RoundSummary> history,
                                                   const Settings& settings, const Status& status);

} // namespace plateau
