#pragma once

#include "app/cli/Commands.h"

namespace plateau::cli {

/// The options that every command takes.
[[nodiscard]] OptionGroup generalOptions();

void printOverview();
void printHelp(const Command& command);

} // namespace plateau::cli
