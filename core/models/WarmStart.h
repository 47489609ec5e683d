#pragma once

#include "core/base/Ids.h"

#include <cstdint>
#include <vector>

namespace plateau {

/// Where the last fit ended, so that the next can begin there. A solver ignores one that does not fit
/// its problem: it changes how long a fit takes, not what it converges to.
struct WarmStart
{
    std::vector<double> weights;
    std::vector<ItemId> items; ///< The examples that `duals` belong to.
    std::vector<double> duals; ///< One row an item.

    /// In place of `weights`, each is unit × level × |level|, so that small ones are finely spaced.
    std::vector<std::int8_t> levels = {};
    double unit = 0;

    /// With its weights rounded to `levels`, which take an eighth of the room.
    [[nodiscard]] WarmStart packed() const;
    [[nodiscard]] WarmStart unpacked() const;

    bool operator==(const WarmStart&) const = default;
};

} // namespace plateau
