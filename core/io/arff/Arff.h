#pragma once

#include "core/io/Formats.h"

namespace plateau {

/// ARFF cannot say which attribute is the class, so an export names it in a comment that starts like this.
inline constexpr std::string_view arffClassComment = "% Class attribute:";

[[nodiscard]] Match sniffArff(const Probe& probe);

/// Dense and sparse rows alike. A missing value is an empty cell.
void readArff(Source& source, const ReadOptions& options, const Progress& progress);

/// The label is the last attribute, where Weka looks for it. Rows are sparse if there is a Vector column.
std::vector<std::string> writeArff(const QString& path, const Output& output, const WriteOptions& options,
                                   const Progress& progress);

} // namespace plateau
