#pragma once

#include "core/base/Error.h"

#include <cstddef>
#include <functional>
#include <stop_token>
#include <string_view>

namespace plateau {

/// Lets long work say how far it is, and be cancelled. The default does neither.
struct Progress
{
    std::stop_token stop;
    /// Gets a stage ("Reading") and its finished share. May be called from several threads at once.
    std::function<void(std::string_view stage, double fraction)> report;

    /// @throws Cancelled if a stop was requested.
    void check() const
    {
        if (stop.stop_requested())
            throw Cancelled();
    }

    /// @throws Cancelled if a stop was requested.
    void step(std::string_view stage, std::size_t done, std::size_t total) const
    {
        check();
        if (report)
            report(stage, total == 0 ? 1.0 : double(done) / double(total));
    }
};

} // namespace plateau
