#pragma once

#include "core/io/Formats.h"

namespace plateau {

[[nodiscard]] Match sniffSpss(const Probe& probe);
[[nodiscard]] Match sniffStata(const Probe& probe);
[[nodiscard]] Match sniffSas(const Probe& probe);

/// Reads a file of SPSS, Stata or SAS with ReadStat. A missing value of any kind is an empty cell. A code is
/// replaced by its value label, unless most of its column's values have none, as in a scale with named ends.
void readStatisticsFile(Source& source, const ReadOptions& options, const Progress& progress);

} // namespace plateau
