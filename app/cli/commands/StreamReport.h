#pragma once

#include "app/cli/Arguments.h"

namespace plateau::cli {

/// What `status` says of a stream project. It reads no more rows.
void reportStreamProject(const Arguments& arguments);

} // namespace plateau::cli
