#pragma once

#include "core/base/Progress.h"
#include "core/project/file/Database.h"

#include <set>

namespace plateau {

struct Salvage
{
    std::set<std::string> broken;          ///< The tables of which rows may be missing.
    std::optional<std::int64_t> logLength; ///< How many events the file had, if that can be told.
    QString backup;                        ///< The one that made up for damage, if any.
};

/// Whether the table holds only what can be worked out from the cells.
[[nodiscard]] bool isCache(const std::string& table);

/// Copies the rows that can be read of the project at `path` into the empty tables of `target`, apart from
/// caches. Its newest backup makes up for those that cannot.
/// @throws Error if neither has any item; Cancelled.
[[nodiscard]] Salvage salvageTables(const QString& path, Database& target, const Progress& progress);

} // namespace plateau
