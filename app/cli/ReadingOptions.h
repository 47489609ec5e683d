#pragma once

#include "app/cli/Arguments.h"
#include "core/base/Ids.h"
#include "core/io/Source.h"

namespace plateau::cli {

/// The options of every command that takes DATA.
[[nodiscard]] OptionGroup readingOptions();

/// What those options say. @throws UsageError.
[[nodiscard]] ReadOptions readOptionsFrom(const Arguments& arguments);

/// Each warning as a sentence that names the file and the line.
[[nodiscard]] std::vector<std::string> warningTexts(const std::string& file,
                                                    const std::vector<Warning>& warnings);
void printWarnings(const std::string& file, const std::vector<Warning>& warnings);

/// Reads `path` as those options say, and prints its warnings.
/// @param embeddings the option that names this file's embeddings.
/// @param task that of the project which the data is for.
/// @param projectClasses those of the project that the data joins.
/// @throws UsageError, Error, Cancelled.
[[nodiscard]] Source readData(const QString& path, const Arguments& arguments,
                              const std::string& embeddings = "--embeddings", Task task = {},
                              const std::vector<std::string>& projectClasses = {});

} // namespace plateau::cli
