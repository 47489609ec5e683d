#pragma once

#include "core/base/Progress.h"
#include "core/data/SameWorks.h"
#include "core/project/Snapshot.h"

namespace plateau {

/// The groups of more than one item, each with its original first, in the order of their originals.
[[nodiscard]] std::vector<std::vector<ItemId>> joinedGroups(const Labels& labels);

/// The pairs of references that may be one work, whatever has been said of them. @throws Error, Cancelled.
[[nodiscard]] std::vector<DoubtfulPair> alikePairs(const Snapshot& snapshot, const Progress& progress = {});

/// Those of `pairs` whose groups nobody has joined or kept apart.
[[nodiscard]] std::vector<DoubtfulPair> undecidedPairs(const Labels& labels,
                                                       std::span<const DoubtfulPair> pairs);

/// The members of the item's group that have a label, a conflict or an exclusion of their own.
[[nodiscard]] std::vector<ItemId> decidedMembers(const Labels& labels, ItemId item);

/// The items that an answer for this one is recorded for. That is the item itself, unless it is one of
/// several records of a work: a work has one decision, whichever of its records a person came upon.
[[nodiscard]] std::vector<ItemId> answeredItems(const Labels& labels, std::span<const Column> columns,
                                                ItemId item);

/// The different labels among the items and their duplicates.
[[nodiscard]] std::vector<Label> labelsOfGroups(const Labels& labels, std::span<const ItemId> items);

} // namespace plateau
