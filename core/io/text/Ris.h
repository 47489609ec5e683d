#pragma once

#include "core/io/Formats.h"

namespace plateau {

[[nodiscard]] Match sniffRis(const Probe& probe);

/// A record an item and a tag a column. The title and the abstract are the text; ASReview's notes are the
/// label (1, 0 or empty).
void readRis(Source& source, const ReadOptions& options, const Progress& progress);

} // namespace plateau
