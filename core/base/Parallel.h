#pragma once

#include <chrono>
#include <cstddef>
#include <functional>

namespace plateau {

/// The number of cores, or PLATEAU_THREADS if that is set.
[[nodiscard]] std::size_t threadCount();

/// Calls `work(0)` to `work(count - 1)` on all cores, and rethrows the first exception. Inside another
/// parallelFor it runs on the calling thread. Results must not depend on the order of the calls.
void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work);

/// The same over fixed chunks of [0, count): `work(first, end)`.
void parallelChunks(std::size_t count, std::size_t chunk,
                    const std::function<void(std::size_t, std::size_t)>& work);

/// Frees the cores for the calling thread: for `length`, the loops of threads that never call this start no
/// new call of their `work`. A pause that would leave them under four fifths of the time is not made.
void pauseOtherWork(std::chrono::milliseconds length);

} // namespace plateau
