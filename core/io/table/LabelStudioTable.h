#pragma once

#include "core/io/Source.h"

namespace plateau {

/// Label Studio's CSV has a row for each annotation. Finds the column of answers among those that have no
/// declared role, and makes one item of the rows of each task.
void mergeStudioRows(Source& source, std::size_t idColumn, std::size_t annotationColumn);

} // namespace plateau
