#pragma once

#include "core/io/Source.h"

#include <span>

namespace plateau {

/// One of several files that were read as one table.
struct TablePart
{
    QString name;
    std::size_t end = 0; ///< The row after its last.
};

/// If the files have labels for the same items, as doccano and teams keep one for each person, adds the
/// column "annotator" with the name of each row's file.
void nameAnnotatorsByFile(Source& source, std::span<const TablePart> parts);

} // namespace plateau
