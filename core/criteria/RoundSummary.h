#pragma once

#include "core/data/Ids.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace plateau {

/// What is kept of a round: all that the curves and the stopping rules need.
struct RoundSummary
{
    Revision revision = 0;   ///< The prefix of the log that the round saw.
    Revision basis = 0;      ///< When the classes, the model or the data last changed.
    std::size_t labels = 0;  ///< Labels trained on.
    std::size_t labeled = 0; ///< The same, with the check labels.
    std::size_t pool = 0;    ///< Items that could still be asked.

    bool fitted = false;      ///< There was a model. If not, nothing below is set.
    bool allClasses = false;  ///< Every declared class had a label.
    bool constant = false;    ///< The model put every item in one class.
    bool checkpoint = false;  ///< Far enough from the checkpoint before for their models to be compared.

    double stability = 0; ///< The largest expected model change in the pool.
    double eta = 0;       ///< The threshold for it that was in force.

    /// Predicted targets of the reserve, or of the test file.
    std::vector<float> checkPredictions;

    bool operator==(const RoundSummary&) const = default;
};

} // namespace plateau
