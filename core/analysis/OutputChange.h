#pragma once

#include "core/data/Dataset.h"

namespace plateau {

// Zhang et al.'s expected model change, taken in the space of the outputs. It is their formula for a kernel
// that gives every row the length 1, so it needs only probabilities and suits any model.

/// The score of a coin toss is 0.5. A model is stable once its most doubtful items fall clearly below that.
inline constexpr double outputChangeThreshold = 0.4;

/// Σₖ pₖ ‖p − eₖ‖ / √2 for each row of probabilities, which is 2p(1 − p) for two classes.
[[nodiscard]] Eigen::VectorXf outputChanges(const DenseRows& probabilities);

/// The mean of the ten largest, which wavers less than the largest does; 0 if there are none.
[[nodiscard]] double stabilityOf(Eigen::VectorXf changes);

} // namespace plateau
