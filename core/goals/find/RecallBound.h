#pragma once

#include <cstddef>
#include <vector>

// The stopping test of Callaghan and Müller-Hansen (2020). `reading` says for each item that was read in
// ranked or random order, oldest first, whether it was a find; `unread` items are left.
namespace plateau {

/// The test's p-value for "`missed` or more finds are among the unread".
[[nodiscard]] double chanceOfMissing(const std::vector<bool>& reading, std::size_t unread,
                                     std::size_t missed);

/// The smallest count for which one more is rejected at the level `alpha`.
[[nodiscard]] std::size_t atMostLeft(const std::vector<bool>& reading, std::size_t unread, double alpha);

/// 0.05 once finds have clearly thinned out, else 0.01: in random order, a test that is repeated after every
/// item errs far more often than its level.
[[nodiscard]] double levelFor(const std::vector<bool>& reading);

} // namespace plateau
