#pragma once

#include "core/io/Source.h"

// Tables in which an item may have several classes.
namespace plateau {

/// Brings the classes into the label column, from one 0/1 column each if need be, and tells "none of these"
/// from "no label yet". Call it once the roles are assigned.
void gatherLabelSets(Source& source, const ReadOptions& options);

/// For a table that is read with one class an item: sets Source::offersLabelSets if it seems to have several.
void noticeLabelSets(Source& source);

/// The warning that goes with that.
void offerLabelSets(Source& source, std::string_view finding);

} // namespace plateau
