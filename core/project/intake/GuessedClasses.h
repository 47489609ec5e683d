#pragma once

#include "core/project/Snapshot.h"

namespace plateau {

/// Adds to `classes` those that only guesses name, unless the guesses speak of other classes altogether. An
/// answer that was given once among many is taken for a slip.
void addGuessedClasses(std::span<const GivenGuess> guesses, Task task, std::vector<std::string>& classes);

/// Warns of the guesses from `path` that are no label of this project. @throws Error if most are not.
void checkGuesses(std::span<const GivenGuess> guesses, const LoopState& state, const QString& path,
                  std::vector<std::string>& warnings);

} // namespace plateau
