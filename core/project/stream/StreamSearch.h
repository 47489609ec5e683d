#pragma once

#include "core/base/Ids.h"
#include "core/base/Progress.h"

#include <QString>

#include <optional>
#include <vector>

namespace plateau {

/// An item must meet every condition.
struct StreamQuery
{
    QString words; ///< Each must be in one of its cells, in any case.
    std::optional<bool> isLabeled;
    std::optional<ClassId> ofClass; ///< By its label, or else its prediction.
};

/// Of the first `count` items of a stream project, newest first. May run on any thread.
/// @throws Error, Cancelled.
[[nodiscard]] std::vector<ItemId> searchStream(const QString& project, std::size_t count,
                                               const StreamQuery& query, const Progress& progress = {});

} // namespace plateau
