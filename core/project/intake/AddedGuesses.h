#pragma once

#include "core/io/Source.h"
#include "core/project/Snapshot.h"

namespace plateau {

/// Whether the file has guesses and none of the columns that the model sees, so that it brings no items.
[[nodiscard]] bool holdsOnlyGuesses(const Source& source, std::span<const Column> columns);

/// The guesses of such a file, for the items that have the same id.
/// @throws Error if the two have no column of ids in common, or if no id is an item's.
[[nodiscard]] std::vector<ItemGuess> guessesById(const Source& source, const Table& items,
                                                 const Labels& labels, std::vector<std::string>& warnings);

/// Each row's guess for its item, where a row that is no item yet (-1) is the next new one.
[[nodiscard]] std::vector<ItemGuess> guessesByRow(std::span<const GivenGuess> guesses,
                                                  std::span<const ItemId> items, ItemId firstNew);

/// Drops those that the project has already.
void keepNewGuesses(std::vector<ItemGuess>& guesses, const LoopState& state);

} // namespace plateau
