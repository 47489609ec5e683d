#pragma once

#include "core/data/Dataset.h"

namespace plateau {

/// The inverse of the lower Cholesky factor of a positive definite matrix. @throws Error if it is not.
[[nodiscard]] Matrix inverseCholesky(const Eigen::Ref<const Matrix>& matrix);

/// The same for the matrix [A B′; B C], given the result for A.
[[nodiscard]] Matrix extendedInverseCholesky(const Matrix& ofA, const Eigen::Ref<const Matrix>& b,
                                             const Eigen::Ref<const Matrix>& c);

/// lower × right and lower′ × right, on all cores. The zeros above the diagonal of `lower` cost nothing.
[[nodiscard]] Matrix lowerTimes(const Matrix& lower, const Matrix& right);
[[nodiscard]] Matrix lowerTransposeTimes(const Matrix& lower, const Matrix& right);

} // namespace plateau
