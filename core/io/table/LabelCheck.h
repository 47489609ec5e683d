#pragma once

#include "core/io/Source.h"

namespace plateau {

/// Warns of labels, among the first 100,000 items, that differ only in case, Unicode form or a final full
/// stop. They stay separate classes: "A" and "a" may be meant.
void checkLabelSpellings(Source& source);

/// Empties the label cells that `options` call unlabeled.
void blankUnlabeled(Source& source, const ReadOptions& options);

/// Checks the spellings, warns of a label that may mean "none", leaves cells that join several classes
/// unlabeled, and ignores columns that give the label away.
void checkLabelColumn(Source& source, const ReadOptions& options);

} // namespace plateau
