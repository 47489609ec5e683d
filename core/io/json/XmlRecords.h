#pragma once

#include "core/io/Formats.h"

namespace plateau {

[[nodiscard]] Match sniffXmlRecords(const Probe& probe);

/// Reads XML in which an element is repeated for each item, as if it were JSON: attributes and inner elements
/// are keys, and elements of one name are a list.
void readXmlRecords(Source& source, const ReadOptions& options, const Progress& progress);

} // namespace plateau
