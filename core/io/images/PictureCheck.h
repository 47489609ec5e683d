#pragma once

#include "core/io/Source.h"

namespace plateau {

/// Decodes every picture that a source names, on all cores. A row whose picture is missing, damaged or too
/// large is left out, with a warning. A table's column of which no file exists is ignored instead.
/// @throws Error if no row is left; Cancelled.
void checkPictures(Source& source, const Progress& progress);

} // namespace plateau
