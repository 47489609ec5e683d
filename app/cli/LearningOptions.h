#pragma once

#include "app/cli/Arguments.h"
#include "core/loop/Settings.h"

namespace plateau::cli {

/// The options of every command that chooses how to learn.
[[nodiscard]] OptionGroup learningOptions();

/// The default settings, changed as those options say.
/// @throws UsageError.
[[nodiscard]] Settings settingsFrom(const Arguments& arguments);

} // namespace plateau::cli
