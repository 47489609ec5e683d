#pragma once

#include "core/base/Progress.h"
#include "core/data/Table.h"

#include <functional>
#include <vector>

// A picture that cannot be read stops the computing of features and vectors, as blanks in its place would
// spoil the model. Only an excluded item goes without. Such blanks, and those that earlier releases stored
// for any item, are filled in once the picture can be read.

namespace plateau {

class Database;
struct LoopFeatures;
struct Snapshot;

/// The cells of `items`, with the unreadable pictures of excluded items taken out.
/// @param first the item that the first row is.
/// @throws Error if the picture of any other item is missing.
[[nodiscard]] Table withoutLostPictures(const Snapshot& snapshot, const Table& items, std::size_t first = 0);

/// Rows that are blank, though their pictures can be read now.
struct RecoveredRows
{
    std::vector<std::size_t> positions;
    Table cells;
};

/// @param isBlank whether a row has nothing in the place of the picture in a column.
[[nodiscard]] RecoveredRows
recoveredRows(const Database& database, const Snapshot& snapshot, bool ofTestFile,
              const std::function<bool(std::size_t row, std::size_t column)>& isBlank,
              const Progress& progress);

/// Fills in the blanks among the built-in features from a project's cache. @return whether there were any.
bool mendPictureFeatures(const Database& database, const Snapshot& snapshot, LoopFeatures& features,
                         const Progress& progress);

} // namespace plateau
