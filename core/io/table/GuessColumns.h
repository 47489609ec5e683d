#pragma once

#include "core/io/Source.h"
#include "core/io/table/ColumnProfile.h"

namespace plateau {

/// Gives Role::Guess to a column that is named after a language model and holds labels, and Role::Confidence
/// to the numbers that go with a guess. The roles in `settled` stay.
/// @throws Error if several columns were given one of these roles.
void findGuessColumns(Source& source, const ReadOptions& options, std::span<const ColumnProfile> profiles,
                      const std::map<std::size_t, Role>& settled);

} // namespace plateau
