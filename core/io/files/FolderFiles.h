#pragma once

#include "core/base/Progress.h"

#include <QStringList>

#include <string_view>

namespace plateau {

/// The files under `root`, as sorted paths from there. Hidden files and folders are passed over, as are those
/// that archivers and file servers leave behind. With `enough`, the search ends once it has that many.
/// @throws Error if a whole search meets a folder that cannot be read or a name that is not UTF-8; Cancelled.
[[nodiscard]] QStringList listFolder(const QString& root, const Progress& progress, qsizetype enough = -1);

/// Refuses the folder for the `unread` files, which would be items if they could be read. One is no loss if
/// it was converted, so that one of `items` has its name but for the extension. @throws Error.
void refuseUnread(const QString& root, QStringList unread, const QStringList& items,
                  std::string_view formats);

} // namespace plateau
