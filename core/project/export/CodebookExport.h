#pragma once

#include "core/io/Output.h"
#include "core/project/Snapshot.h"

#include <array>

namespace plateau {

/// The formats that can hold a codebook. Each name is its extension too.
inline constexpr std::array<std::string_view, 4> codebookFormats{"xlsx", "csv", "tsv", "jsonl"};

/// Writes a row for each class: its name, definition, examples and keywords, and how many items have it.
/// @return warnings for the user. @throws Error.
std::vector<std::string> exportCodebook(const Snapshot& snapshot, const QString& path);

} // namespace plateau
