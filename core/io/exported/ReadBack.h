#pragma once

#include "core/io/Source.h"

#include <span>

namespace plateau {

/// Understands what Plateau's own exports add to a table (see ExportColumns.h), so that they give back the
/// labels that people gave, and no others. Columns that the next export writes afresh are taken out. Call it
/// before the roles are assigned.
void readBackExport(Source& source, const ReadOptions& options);

/// Whether a cell of labeled_by says that the row's label was predicted or copied.
[[nodiscard]] bool isNobodys(std::string_view labeledBy);

/// Whether a file that was read with one class an item is an export of several, and should be read so.
[[nodiscard]] bool isSetExport(const Source& source);

/// The last column called `stem`, stem_2 or the like: an export's, even if the data has one too.
[[nodiscard]] std::optional<std::size_t> exportedColumn(std::span<const Column> columns,
                                                        std::string_view stem);

/// The column whose name is the surest for labels, if any has such a name.
[[nodiscard]] std::optional<std::size_t> likeliestLabelColumn(std::span<const Column> columns);

} // namespace plateau
