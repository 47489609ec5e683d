#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace plateau {

/// One `index:value` of a sparse row.
struct Pair
{
    std::int32_t index = 0;
    double value = 0;
    std::string_view text; ///< The value as it is written.
};

/// A finite number as programs write it: "+1", "-.5", "1e-3". Unlike parseNumber(), it takes nothing else.
[[nodiscard]] std::optional<double> plainNumber(std::string_view text);

/// Fills `pairs` from text such as "3:0.5 17:1", in ascending order of index.
/// @return the first word that is no such pair or repeats an index, and is left out; empty if all is well.
std::string_view readPairs(std::string_view text, std::vector<Pair>& pairs);

} // namespace plateau
