#pragma once

#include "core/data/Table.h"

#include <string>
#include <vector>

namespace plateau {

/// The label column of a table, read as classes. White space around a name does not count, 1.0 is 1, and only
/// an empty cell is unlabeled.
struct GivenLabels
{
    std::vector<std::string> classes; ///< Numbers by value, then other names by their bytes.
    std::vector<std::size_t> counts;  ///< For each class.
    std::vector<int> rows;            ///< For each row: a position in `classes`, or -1.
    std::size_t unlabeled = 0;
    /// Only from givenSets(): positions in `classes`, ascending. `rows` then points here.
    std::vector<std::vector<int>> sets = {};
};

/// With no label column, every row is unlabeled.
[[nodiscard]] GivenLabels givenLabels(const Table& table);

} // namespace plateau
