#include "core/goals/find/RecallBound.h"

#include "core/goals/Hypergeometric.h"

#include <algorithm>

namespace plateau {

namespace {

/// The last `read` items, which held `found` finds.
struct ReadingWindow
{
    std::size_t read = 0;
    std::size_t found = 0;
    std::size_t aside = 0;

    [[nodiscard]] double chance(std::size_t unread, std::size_t missed) const
    {
        return missed > unread ? 0 : hypergeometricCdf(found, unread + read + aside, found + missed, read);
    }
};

/// Those that start at the first item or just after a find; any other is weaker than one of them.
std::vector<ReadingWindow> windowsOf(const std::vector<bool>& reading,
                                     std::span<const std::size_t> aside = {})
{
    std::vector<ReadingWindow> windows;
    ReadingWindow window;
    for (std::size_t at = reading.size(); at-- > 0;) {
        if (reading[at])
            windows.push_back(window);
        window = {window.read + 1, window.found + (reading[at] ? 1 : 0),
                  window.aside + (aside.empty() ? 0 : aside[at])};
    }
    windows.push_back(window);
    return windows;
}

} // namespace

double chanceOfMissing(const std::vector<bool>& reading, std::size_t unread, std::size_t missed)
{
    double least = 1;
    for (const ReadingWindow& window : windowsOf(reading))
        least = std::min(least, window.chance(unread, missed));
    return least;
}

std::size_t atMostLeft(const std::vector<bool>& reading, std::size_t unread, double alpha,
                       std::span<const std::size_t> aside)
{
    std::size_t best = unread;
    for (const ReadingWindow& window : windowsOf(reading, aside)) {
        if (best == 0 || window.chance(unread, best) >= alpha)
            continue;
        std::size_t low = 0;
        for (--best; low < best;) {
            const std::size_t middle = (low + best) / 2;
            if (window.chance(unread, middle + 1) < alpha)
                best = middle;
            else
                low = middle + 1;
        }
    }
    return best;
}

} // namespace plateau
