#pragma once

#include "core/io/Formats.h"

namespace plateau {

/// Yields to a table that is named .txt, but not to sentences that happen to have one comma each.
[[nodiscard]] Match sniffLines(const Probe& probe);

/// Each line that is not blank is an item, in the column `text`.
void readLines(Source& source, const ReadOptions& options, const Progress& progress);

[[nodiscard]] Match sniffTextFolder(const Probe& probe);

/// Each text, Word or PDF file is an item, with the columns `file`, `text` and, from its subfolder's name,
/// `label`.
void readTextFolder(Source& source, const ReadOptions& options, const Progress& progress);

/// Takes the first line off `text`, whichever way it ends.
[[nodiscard]] std::string_view takeTextLine(std::string_view& text);

/// @throws Error if a cell of that size, or a further row, is past the limit.
void checkTextLimits(const Source& source, std::size_t line, std::size_t cellBytes);

} // namespace plateau
