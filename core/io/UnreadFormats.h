#pragma once

#include "core/io/Formats.h"

namespace plateau {

/// @throws Error, with the way to convert it, if the file is of a format that is known but not read.
void refuseKnownFormat(const Probe& probe);

} // namespace plateau
