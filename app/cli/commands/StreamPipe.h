#pragma once

#include "app/cli/Arguments.h"
#include "core/stream/StreamOptions.h"

namespace plateau::cli {

/// Streams the command's DATA in its own order, writing a prediction a line.
/// @throws UsageError, Error, Cancelled.
void runStreamPipe(const Arguments& arguments, const StreamOptions& options);

} // namespace plateau::cli
