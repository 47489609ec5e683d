#include "core/base/Parallel.h"
#include "tests/support/Suite.h"

#include <atomic>
#include <thread>

namespace plateau::test {

class ParallelTest : public QObject
{
    Q_OBJECT

private slots:
    void chunksCoverEachIndexOnceEvenWhenNested()
    {
        for (const std::size_t count : {0U, 1U, 64U, 1001U}) {
            std::vector<std::atomic<int>> visits(count);
            parallelChunks(count, 64, [&](std::size_t first, std::size_t end) {
                parallelFor(end - first, [&](std::size_t index) { ++visits.at(first + index); });
            });
            for (const std::atomic<int>& times : visits)
                QCOMPARE(times.load(), 1);
        }
    }

    void aPauseHoldsBackTheLoopsOfOtherThreads()
    {
        using Clock = std::chrono::steady_clock;
        const std::chrono::milliseconds length(30);
        const Clock::time_point end = Clock::now() + length;
        std::jthread(pauseOtherWork, length).join();
        std::vector<Clock::time_point> starts(8);
        std::jthread([&] {
            parallelFor(starts.size(), [&](std::size_t index) { starts[index] = Clock::now(); });
        }).join();
        QVERIFY(std::ranges::min(starts) >= end);
    }

    void anErrorReachesTheCaller()
    {
        const auto work = [](std::size_t index) {
            if (index == 37)
                throw Error("Row {} is bad.", index);
        };
        PLATEAU_FAILS_WITH(parallelFor(100, work), "Row 37");
    }
};

const Suite<ParallelTest> parallelTest;

} // namespace plateau::test

#include "ParallelTest.moc"
