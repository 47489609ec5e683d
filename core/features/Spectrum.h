#pragma once

#include "core/data/Dataset.h"

namespace plateau {

struct Spectrum
{
    Eigen::VectorXf values; ///< Largest first, and never negative.
    DenseRows vectors;      ///< One column a value.
};

/// The eigendecomposition of a covariance or kernel matrix. It has a file of its own as it is slow to
/// compile.
[[nodiscard]] Spectrum spectrumOf(const DenseRows& symmetric);

} // namespace plateau
