#include "core/goals/find/RecallBound.h"

#include "core/goals/Hypergeometric.h"

#include <algorithm>
#include <ranges>

namespace plateau {

double levelOfOneLook(std::size_t missed)
{
    return 0.115 / (double(missed) + 1.5);
}

std::size_t atMostLeft(const std::vector<bool>& reading, std::size_t unread,
                       std::span<const std::size_t> aside, const std::function<double(std::size_t)>& level)
{
    std::size_t best = unread;
    // The window is the last `read` items. They held `found` finds, and were drawn from `population` items.
    std::size_t read = 0;
    std::size_t found = 0;
    std::size_t population = unread;
    const auto isPossible = [&](std::size_t missed) {
        return hypergeometricCdf(found, population, found + missed, read) >= level(missed);
    };
    for (std::size_t start = reading.size(); found < best; --start) {
        // A window that starts neither at the first item nor just after a find is weaker than one that does.
        if ((start == 0 || reading[start - 1]) && !isPossible(best))
            best = *std::ranges::partition_point(std::views::iota(found + 1, best + 1), isPossible) - 1;
        if (start == 0)
            break;
        ++read;
        found += reading[start - 1] ? 1 : 0;
        population += 1 + (aside.empty() ? 0 : aside[start - 1]);
    }
    return best;
}

} // namespace plateau
