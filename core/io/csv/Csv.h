#pragma once

#include "core/io/Formats.h"

namespace plateau {

[[nodiscard]] Match sniffCsv(const Probe& probe);
[[nodiscard]] Match sniffTsv(const Probe& probe);

/// Reads CSV and TSV alike: the separator is the user's, a `sep=` line's, or the one that fits the rows.
void readDelimited(Source& source, const ReadOptions& options, const Progress& progress);

/// UTF-8, quoted as RFC 4180 says, with line feeds.
std::vector<std::string> writeCsv(const QString& path, const Output& output, const WriteOptions& options,
                                  const Progress& progress);
std::vector<std::string> writeTsv(const QString& path, const Output& output, const WriteOptions& options,
                                  const Progress& progress);

} // namespace plateau
