#pragma once

#include <cstddef>
#include <span>
#include <vector>

// The stopping test of Callaghan and Müller-Hansen (2020). `reading` says for each item that was read in
// ranked or random order, oldest first, whether it was a find; `unread` items are left. `aside` may say, for
// each of those that were read, how many items left the unread after it in another way, as search hits do.
// They were still there to be drawn until then, so they count towards the population.
namespace plateau {

/// The test's p-value for "`missed` or more finds are among the unread".
[[nodiscard]] double chanceOfMissing(const std::vector<bool>& reading, std::size_t unread,
                                     std::size_t missed);

/// The smallest count for which one more is rejected at the level `alpha`.
[[nodiscard]] std::size_t atMostLeft(const std::vector<bool>& reading, std::size_t unread, double alpha,
                                     std::span<const std::size_t> aside = {});

/// The level of each look. The test is repeated after every item and over all windows, and where the ranking
/// is at chance, this level keeps the share of runs that stop too early under 0.05.
inline constexpr double levelOfOneLook = 0.01;

} // namespace plateau
