#pragma once

#include "core/io/Source.h"

namespace plateau {

/// Decodes every picture that a source names, on all cores. A table's column of which no file exists is
/// ignored. @throws Error if a picture is missing, damaged or too large; Cancelled.
void checkPictures(Source& source, const Progress& progress);

} // namespace plateau
