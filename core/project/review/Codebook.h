#pragma once

#include "core/analysis/Themes.h"
#include "core/project/Learner.h"

#include <optional>
#include <string>
#include <vector>

namespace plateau {

// What helps to find the classes while reading. It may run on any thread, and throws Error or Cancelled.

/// The themes of the items that are not discarded; see findThemes().
[[nodiscard]] std::vector<Theme> projectThemes(const Snapshot& snapshot, Learner& learner,
                                               std::size_t count = usualThemeCount,
                                               const Progress& progress = {});

/// The items that were labeled without that class on offer, and have not been looked at since; ascending.
[[nodiscard]] std::vector<ItemId> labeledBeforeClass(const Labels& labels, Task task, ClassId id);

/// The same items, with those first that most likely belong to the class. They are ranked by their likeness
/// to its items, and to its name, keywords, definition and examples (Rocchio's method).
[[nodiscard]] std::vector<ItemId> itemsToRevisit(const Snapshot& snapshot, Learner& learner, ClassId id,
                                                 const Progress& progress = {});

} // namespace plateau
