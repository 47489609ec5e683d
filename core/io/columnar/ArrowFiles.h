#pragma once

#include "core/io/Formats.h"

namespace plateau {

/// Whether this build has the module without which Parquet and Arrow are refused.
[[nodiscard]] bool hasArrowModule();

[[nodiscard]] Match sniffParquet(const Probe& probe);
[[nodiscard]] Match sniffArrow(const Probe& probe);

/// Lists and records in a row are read as they are in JSON. Hugging Face's class numbers become their names,
/// and pictures inside the file are unpacked.
void readArrowFile(Source& source, const ReadOptions& options, const Progress& progress);

/// A column of numbers is written as numbers if every cell is one, and any other as text.
std::vector<std::string> writeParquet(const QString& path, const Output& output, const WriteOptions& options,
                                      const Progress& progress);

} // namespace plateau
