#pragma once

#include "app/cli/Arguments.h"
#include "core/io/Source.h"

namespace plateau::cli {

/// The options of every command that takes DATA.
[[nodiscard]] OptionGroup readingOptions();

/// Reads `path` as those options say, and prints its warnings.
/// @param embeddings the option that names this file's embeddings.
/// @throws UsageError, Error, Cancelled.
[[nodiscard]] Source readData(const QString& path, const Arguments& arguments,
                              const std::string& embeddings = "--embeddings");

} // namespace plateau::cli
