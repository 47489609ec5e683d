#pragma once

#include <memory>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace plateau {

/// For a large block that is not yet filled: huge pages are quicker to fill and to read.
inline void askForHugePages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t size)
{
#ifdef __linux__
    constexpr std::size_t hugePage = 2 << 20;
    if (std::align(hugePage, 8 * hugePage, start, size) != nullptr)
        madvise(start, size - size % hugePage, MADV_HUGEPAGE);
#endif
}

} // namespace plateau
