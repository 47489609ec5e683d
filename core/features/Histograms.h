#pragma once

#include "core/data/Dataset.h"
#include "core/features/Picture.h"

namespace plateau {

/// Histograms of oriented gradients: nine directions in each of 4 × 4 cells, as roots of their shares.
[[nodiscard]] Eigen::RowVectorXf gradientHistograms(const Picture& picture);

/// Brightness × red–green × green–blue in 4 × 6 × 6 bins, for the whole picture and for its middle, as roots
/// of their shares.
[[nodiscard]] Eigen::RowVectorXf colourHistograms(const Picture& picture);

} // namespace plateau
