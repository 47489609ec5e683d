#pragma once

#include "core/data/GivenLabels.h"
#include "core/io/Source.h"

namespace plateau {

/// Ignores the columns that give the label away, unless the user gave them a role: those that copy it, and
/// those that are filled only once an item has been judged.
void ignoreTelltales(Source& source, const ReadOptions& options, const GivenLabels& given);

/// @throws Error, which names the column, if that has left nothing to learn from.
void refuseLoneTelltale(const Source& source);

} // namespace plateau
