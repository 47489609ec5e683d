#pragma once

#include "core/io/Formats.h"

namespace plateau {

/// Claims other Office files too, so that the reader can say what they are.
[[nodiscard]] Match sniffXlsx(const Probe& probe);

void readXlsx(Source& source, const ReadOptions& options, const Progress& progress);

/// One sheet, without formulas. A cell is a number only if a spreadsheet keeps every digit of it.
/// @throws Error if the table or a cell is past Excel's limits.
std::vector<std::string> writeXlsx(const QString& path, const Output& output, const WriteOptions& options,
                                   const Progress& progress);

} // namespace plateau
