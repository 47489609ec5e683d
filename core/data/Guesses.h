#pragma once

#include "core/base/Ids.h"
#include "core/data/Table.h"

#include <optional>

// Another model's predictions of the labels. They are never labels themselves: a model starts from them, and
// the labels correct it.
namespace plateau {

/// A guess as it was written.
struct GivenGuess
{
    std::string answer;                   ///< Empty if there is none.
    std::optional<float> confidence = {}; ///< On any scale, as long as more means surer.
};

using ItemGuess = std::pair<ItemId, GivenGuess>;

/// Each list has one guess for each of its rows, or is empty.
struct Guesses
{
    std::vector<GivenGuess> items;
    /// Of the rows that a round checks itself on, unless those are the reserve.
    std::vector<GivenGuess> checks = {};
};

/// Those of the table's columns of Role::Guess and Role::Confidence; empty if it has no guess.
[[nodiscard]] std::vector<GivenGuess> givenGuesses(const Table& table);

} // namespace plateau
