#pragma once

#include "app/cli/Arguments.h"
#include "core/project/stream/StreamProject.h"

#include <QJsonObject>

namespace plateau::cli {

/// What `status` says of a stream project. It reads no more rows.
void reportStreamProject(const Arguments& arguments);

[[nodiscard]] QJsonObject streamProjectJson(const StreamProject& project);

} // namespace plateau::cli
