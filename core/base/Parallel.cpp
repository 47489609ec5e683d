#include "core/base/Parallel.h"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#ifdef __linux__
#include <sched.h>
#endif

namespace plateau {

namespace {

using Clock = std::chrono::steady_clock;

std::atomic<Clock::time_point> pauseEnd;
thread_local bool isUrgent = false;

void sitOutPause()
{
    if (!isUrgent)
        std::this_thread::sleep_until(pauseEnd.load(std::memory_order_relaxed));
}

/// Slurm, taskset and containers give a program only some of the machine's cores.
std::size_t usableCores()
{
#ifdef __linux__
    if (cpu_set_t cores; sched_getaffinity(0, sizeof cores, &cores) == 0)
        return std::size_t(CPU_COUNT(&cores));
#endif
    return std::max(1U, std::thread::hardware_concurrency());
}

} // namespace

void pauseOtherWork(std::chrono::milliseconds length)
{
    isUrgent = true;
    const Clock::time_point now = Clock::now();
    if (now >= pauseEnd.load() + 4 * length)
        pauseEnd = now + length;
}

std::size_t threadCount()
{
    static const std::size_t count = [] {
        const char* chosen = std::getenv("PLATEAU_THREADS");
        const long wanted = chosen ? std::strtol(chosen, nullptr, 10) : 0;
        return wanted > 0 ? std::size_t(std::min(wanted, 1024L)) : usableCores();
    }();
    return count;
}

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work)
{
    thread_local bool nested = false;
    const std::size_t threads = nested ? 1 : std::min(count, threadCount());
    if (threads <= 1) {
        for (std::size_t index = 0; index < count; ++index) {
            sitOutPause();
            work(index);
        }
        return;
    }

    std::atomic<std::size_t> next = 0;
    std::exception_ptr failure;
    std::mutex failureMutex;
    const auto drain = [&, callerIsUrgent = isUrgent] {
        nested = true;
        isUrgent = callerIsUrgent;
        try {
            for (std::size_t index = next++; index < count; index = next++) {
                sitOutPause();
                work(index);
            }
        } catch (...) {
            next = count;
            const std::scoped_lock lock(failureMutex);
            if (!failure)
                failure = std::current_exception();
        }
        nested = false;
    };
    {
        std::vector<std::jthread> helpers(threads - 1);
        for (std::jthread& helper : helpers)
            helper = std::jthread(drain);
        drain();
    }
    if (failure)
        std::rethrow_exception(failure);
}

void parallelChunks(std::size_t count, std::size_t chunk,
                    const std::function<void(std::size_t, std::size_t)>& work)
{
    parallelFor((count + chunk - 1) / chunk,
                [&](std::size_t index) { work(index * chunk, std::min(count, (index + 1) * chunk)); });
}

} // namespace plateau
