#pragma once

#include "core/base/Ids.h"

#include <vector>

namespace plateau {

/// Where the last fit ended, so that the next can begin there. A solver ignores one that does not fit
/// its problem: it changes how long a fit takes, not what it converges to.
struct WarmStart
{
    std::vector<double> weights;
    std::vector<ItemId> items; ///< The examples that `duals` belong to.
    std::vector<double> duals; ///< One row an item.

    bool operator==(const WarmStart&) const = default;
};

} // namespace plateau
