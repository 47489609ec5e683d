#pragma once

#include "core/io/Source.h"

namespace plateau {

/// If the table has one of the toolLayouts(), makes one row of each item, takes its label from the answers,
/// and ignores what the tool added. Call it before the roles are assigned.
void readToolTable(Source& source, const ReadOptions& options);

} // namespace plateau
