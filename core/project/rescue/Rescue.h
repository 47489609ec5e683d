#pragma once

#include "core/base/Progress.h"
#include "core/project/Snapshot.h"

#include <QString>

#include <memory>
#include <vector>

namespace plateau {

class Database;

struct RescueSummary
{
    std::size_t items = 0;
    std::size_t labels = 0;
    std::vector<std::string> lost; ///< A sentence for each loss; empty if there was none.
    QString backup;                ///< The backup that made up for damage, if any.
};

/// Makes a new project from all that can still be read of a damaged one, which is left as it is, and from its
/// newest backup.
/// @throws Error if `out` exists, or neither has any item; Cancelled.
RescueSummary rescueProject(const QString& path, const QString& out, const Progress& progress = {});

/// The file of a project of either kind. To edit it, hold its lock first. If only the cache of features is
/// damaged, the file is rewritten without it, and the old one is kept beside it.
/// @throws Error as openProjectFile() does.
[[nodiscard]] std::unique_ptr<Database> openProject(const QString& path, Opening opening);

} // namespace plateau
