#pragma once

#include "core/data/Dataset.h"

namespace plateau {

/// The makers' models were trained on two kinds of bicubic resampling, which differ at the edges and in
/// shrinking.
enum class Bicubic {
    Pillow, ///< For pictures.
    Torch   ///< For the table of positions.
};

/// The matrix that resamples `from` values to `to` values: a row for each of the latter.
[[nodiscard]] DenseRows resamplingMatrix(Eigen::Index from, Eigen::Index to, Bicubic kind);

/// `grid` has a row for each row of pixels, in which the channels of a pixel stand together.
[[nodiscard]] DenseRows resampled(const DenseRows& grid, const DenseRows& down, const DenseRows& across);

} // namespace plateau
