#pragma once

#include "core/io/Source.h"

#include <span>

namespace plateau {

/// Another file's rows, laid out as `columns`, so that a project's FeatureMap applies to them. Columns are
/// matched by name, and repeated names in order; the label column by its role if the file has one. Numbers
/// are rewritten if the files differ in their decimal mark, and image paths made relative to `imageFolder`.
/// @throws Error if a column that the model sees is missing.
[[nodiscard]] Table matchColumns(const Source& source, std::span<const Column> columns,
                                 const QString& imageFolder);

/// A warning for each column in which much of `rows`, as matchColumns() gave them, is unreadable or was never
/// seen in `known`.
[[nodiscard]] std::vector<std::string> unfamiliarColumns(const Table& known, const Table& rows,
                                                         const QString& path);

} // namespace plateau
