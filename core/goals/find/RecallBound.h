#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

// The stopping test of Callaghan and Müller-Hansen (2020). `reading` says for each item that was read in
// ranked or random order, oldest first, whether it was a find; `unread` items are left. `aside` may say, for
// each of those that were read, how many items left the unread after it in another way, as search hits do.
// They were still there to be drawn until then, so they count towards the population.
namespace plateau {

/// The level at which one look rejects "`missed` or more finds are left", such that a whole search, with a
/// look after every item and at every window, does so wrongly in under 5% of runs.
///
/// A ranking that is better than chance only shortens the gaps between finds, so the worst case is one that
/// is at chance on all of them. The more are missed, the more gaps are nearly as likely to mislead as the
/// last one, so the level falls as 1 / missed. Its two constants were fitted to simulations of that worst
/// case.
[[nodiscard]] double levelOfOneLook(std::size_t missed);

/// The smallest count for which one more is rejected. A count is tested on the windows that hold fewer finds
/// than it; longer ones would add little power, and more chances of a false stop.
[[nodiscard]] std::size_t atMostLeft(const std::vector<bool>& reading, std::size_t unread,
                                     std::span<const std::size_t> aside = {},
                                     const std::function<double(std::size_t)>& level = levelOfOneLook);

} // namespace plateau
