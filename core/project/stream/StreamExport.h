#pragma once

#include "core/project/export/Export.h"

namespace plateau {

/// As exportProject(), for the rows that the stream project at `project` has saved. A prediction is the one
/// made as the item passed, and the column `margin` takes the place of `confidence`. May run on any thread.
/// @throws Error, Cancelled.
ExportSummary exportStream(const QString& project, const QString& path, const ExportOptions& options,
                           const Progress& progress = {});

} // namespace plateau
