#pragma once

#include "core/io/Source.h"
#include "core/io/sheets/SheetCells.h"

#include <functional>

namespace plateau {

struct BookSheet
{
    std::string name;
    bool isHidden = false;
    std::function<SheetCells()> read; ///< Called once at most.
};

/// For a format whose sheets can only be read all in one pass.
[[nodiscard]] BookSheet finishedSheet(std::string name, bool isHidden, SheetCells cells);

/// Makes the source's table of the sheet that `options` names, or else of the visible ones that hold items.
/// `sheets` are in the order of their tabs. @throws UnchosenSheet, Error or Cancelled.
void readSheets(Source& source, std::span<const BookSheet> sheets, const ReadOptions& options,
                const Progress& progress);

} // namespace plateau
