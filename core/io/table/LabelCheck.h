#pragma once

#include "core/io/Source.h"

namespace plateau {

/// Warns of labels, among the first 100,000 items, that differ only in case, Unicode form or a final full
/// stop. They stay separate classes: "A" and "a" may be meant.
void checkLabelSpellings(Source& source);

} // namespace plateau
