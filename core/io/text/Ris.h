#pragma once

#include "core/io/Formats.h"

namespace plateau {

[[nodiscard]] Match sniffRis(const Probe& probe);
/// For the other taggedFormats(), which readRis() reads too.
[[nodiscard]] Match sniffTagged(const Probe& probe, std::string_view format);

/// A record an item and a tag a column. The title and the abstract are the text; ASReview's notes are the
/// label (1, 0 or empty).
void readRis(Source& source, const ReadOptions& options, const Progress& progress);

/// A record a row, with the label in a note; for two classes, also in the note that ASReview reads.
std::vector<std::string> writeRis(const QString& path, const Output& output, const WriteOptions& options,
                                  const Progress& progress);

} // namespace plateau
