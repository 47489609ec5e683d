#pragma once

#include "core/data/Dataset.h"

namespace plateau {

/// An exact copy of a large dense matrix in half the bytes: each value is a 16-bit multiple of one power of
/// two. Scoring a pool waits for memory, so this all but halves its time.
class PackedRows
{
public:
    /// A smaller matrix stays in the processor's cache as it is.
    static constexpr Eigen::Index fewestValues = 1 << 22;

    /// Rounds a large matrix so that it can be packed, which moves a value by at most 1/32,768 of the
    /// largest. It does nothing if outliers would make that more than 1/2,000 of the root mean square.
    static void round(DenseRows& rows);

    /// @return null if the matrix is small, or if a value would change.
    [[nodiscard]] static std::shared_ptr<const PackedRows> of(const DenseRows& rows);

    /// Fills `result` with the rows from `first` on, times `weights`.
    void multiply(const DenseRows& weights, Eigen::Index first, DenseRows& result) const;

private:
    float m_step = 1;
    Eigen::Matrix<std::int16_t, Eigen::Dynamic, 1> m_tiles; ///< As simd::multiplyTiles() reads them.
};

} // namespace plateau
