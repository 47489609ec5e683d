#pragma once

#include "core/project/Snapshot.h"

#include <QString>

namespace plateau {

/// Project opens a pool, and StreamProject a stream.
enum class ProjectKind { Pool, Stream };

/// @throws Error as opening the project would.
[[nodiscard]] ProjectKind projectKind(const QString& path);

} // namespace plateau
