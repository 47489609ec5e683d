#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace plateau {

/// Vectors that the user brings, one for each row of a table. Every value is finite.
struct Embeddings
{
    std::size_t width = 0;     ///< 0 if there are none.
    std::vector<float> values; ///< Row after row.

    /// Empty if there are no embeddings.
    [[nodiscard]] std::span<const float> row(std::size_t index) const
    {
        return std::span(values).subspan(index * width, width);
    }
};

} // namespace plateau
