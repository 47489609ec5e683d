#pragma once

#include "core/project/Learner.h"

#include <string_view>

// Both searches may run on any thread, and throw Error or Cancelled.

namespace plateau {

enum class WordMatch { All, Any };

/// The items whose cells or note hold every word of `query`, best first, in any script and whatever the case
/// and accents. Words in double quotes must stand together; the last word otherwise also matches as a
/// beginning. Nothing else in the query has a meaning. The label column is not searched.
///
/// The first search builds an index, with progress, in a file of its own: see searchIndexPath().
[[nodiscard]] std::vector<ItemId> searchItems(const Snapshot& snapshot, std::string_view query,
                                              WordMatch match = WordMatch::All,
                                              const Progress& progress = {});

/// A cache beside the project, which can be deleted at any time.
[[nodiscard]] QString searchIndexPath(const QString& project);

/// "More like this": the `count` items whose features are nearest to those of `item`, nearest first. It and
/// its duplicates are left out, and other duplicates are listed once.
[[nodiscard]] std::vector<ItemId> similarItems(const Snapshot& snapshot, Learner& learner, ItemId item,
                                               std::size_t count = 200, const Progress& progress = {});

/// The same among the items that have a label of their own.
[[nodiscard]] std::vector<ItemId> nearestLabeled(const Snapshot& snapshot, Learner& learner, ItemId item,
                                                 std::size_t count, const Progress& progress = {});

/// The `count` items whose texts are nearest in meaning to `phrase`, nearest first, with duplicates listed
/// once.
/// @throws Error unless the project learns from an encoder of texts, and that is on this computer.
[[nodiscard]] std::vector<ItemId> searchByMeaning(const Snapshot& snapshot, Learner& learner,
                                                  const std::string& phrase, std::size_t count = 200,
                                                  const Progress& progress = {});

} // namespace plateau
