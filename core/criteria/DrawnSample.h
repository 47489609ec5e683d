#pragma once

#include "core/base/Ids.h"

#include <cstdint>
#include <vector>

namespace plateau {

/// The head of the random order in which items are drawn to measure proportions, with a model's guesses.
struct DrawnSample
{
    std::vector<ItemId> order;
    std::size_t frame = 0; ///< How many items the order is drawn from.

    /// The items of `order` that are asked with a chance of one half; see Frame.
    std::vector<ItemId> sure;

    /// The classes that the guesses are for; numbers have one column, and no class.
    std::vector<ClassId> classes;
    /// The guesses that are not 0. A place is a position in `order` times the columns, plus the column.
    std::vector<std::uint32_t> places;
    std::vector<float> guesses;
    /// For each column, the mean of the guesses for `guessed` items of the frame; empty if there was no
    /// model.
    std::vector<float> means;
    std::size_t guessed = 0;

    bool operator==(const DrawnSample&) const = default;
};

} // namespace plateau
