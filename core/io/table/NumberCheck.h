#pragma once

#include "core/io/Source.h"

namespace plateau {

/// Warns of cells in numeric columns that are no numbers, and of columns whose decimal mark is in doubt.
/// Roles are guessed from a sample; this looks at every row.
/// @throws Cancelled.
void checkNumbers(Source& source, const Progress& progress);

} // namespace plateau
