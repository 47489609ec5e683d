#pragma once

#include "core/io/Source.h"

namespace plateau {

/// The labels that mean "no label yet": those that `options` name, and those such as NA where they fill most
/// rows and are no declared class. Warns of each, and of such a label that stays a class.
[[nodiscard]] std::vector<std::string> findPlaceholders(Source& source, const ReadOptions& options);

/// Empties the label cells that findPlaceholders() finds.
void blankUnlabeled(Source& source, const ReadOptions& options);

/// Tells of spellings that are read as one class, leaves cells that join several classes unlabeled, and
/// ignores columns that give the label away.
void checkLabelColumn(Source& source, const ReadOptions& options);

} // namespace plateau
