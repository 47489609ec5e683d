#pragma once

#include "core/io/Formats.h"

// fastText's lines, in which each word such as __label__spam is a label and the rest is the text.
namespace plateau {

[[nodiscard]] Match sniffFastText(const Probe& probe);
void readFastText(Source& source, const ReadOptions& options, const Progress& progress);

} // namespace plateau
