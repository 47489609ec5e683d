#pragma once

#include "core/io/Formats.h"

namespace plateau {

[[nodiscard]] Match sniffCsv(const Probe& probe);
[[nodiscard]] Match sniffTsv(const Probe& probe);

/// The user's separator, a `sep=` line's, or the one that fits the rows; Table::separator if there is one
/// column. Takes the `sep=` line off `text`, but not its line end.
/// @throws Error if the user's cannot be a separator.
[[nodiscard]] char takeDelimiter(std::string_view& text, const ReadOptions& options);

/// Reads CSV and TSV alike.
void readDelimited(Source& source, const ReadOptions& options, const Progress& progress);

/// The separator of a CSV file that starts with a byte order mark, as Excel's do; 0 for any other source.
[[nodiscard]] char excelDelimiterOf(const Source& source);

/// UTF-8, quoted as RFC 4180 says, with line feeds.
std::vector<std::string> writeCsv(const QString& path, const Output& output, const WriteOptions& options,
                                  const Progress& progress);
std::vector<std::string> writeTsv(const QString& path, const Output& output, const WriteOptions& options,
                                  const Progress& progress);

} // namespace plateau
