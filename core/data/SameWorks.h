#pragma once

#include "core/base/Ids.h"
#include "core/data/Table.h"

// Finds the records of one work among references; see holdsReferences(). For other tables it finds nothing.
//
// The records are sorted by title, by title backwards, by first author and by DOI, and each is compared with
// its next few neighbours (the sorted neighbourhood method). So the time is about linear.
namespace plateau {

/// Two records that are alike enough for a person to decide, the earlier first.
using DoubtfulPair = std::pair<ItemId, ItemId>;

/// Joins the groups in `originals` whose records are surely of one work; see compareWorks(). No record of a
/// group contradicts another or has another label, and its original is the fullest. @return the pairs of
/// groups that are in doubt.
std::vector<DoubtfulPair> joinSameWorks(const Table& table, std::vector<ItemId>& originals);

/// One pair of records for every two groups that may be one work. An original of -1 leaves a record out.
[[nodiscard]] std::vector<DoubtfulPair> doubtfulPairs(const Table& table, std::span<const ItemId> originals);

/// The first of `rows`, unless another has clearly more of the abstract, or else more of the citation.
[[nodiscard]] ItemId fullestRecord(const Table& table, std::span<const ItemId> rows);

} // namespace plateau
