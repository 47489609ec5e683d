#include "core/data/RowStore.h"
#include "core/base/Parallel.h"
#include "core/base/Random.h"
#include "tests/support/Suite.h"

#include <QScopeGuard>

#include <atomic>
#include <numeric>

namespace plateau::test {

class RowStoreTest : public QObject
{
    Q_OBJECT

    static constexpr std::size_t rowCount = 3000;

    /// Some are empty, and one is longer than a block.
    static std::string rowAt(std::size_t row)
    {
        const std::size_t length = row == 1500 ? 5 << 20 : row % 7 * 3000;
        return length == 0 ? "" : std::to_string(row) + std::string(length, char('a' + row % 26));
    }

    static RowStore filled(std::size_t memoryLimit)
    {
        RowStore store(memoryLimit);
        for (std::size_t row = 0; row < rowCount; ++row)
            store.append(rowAt(row));
        return store;
    }

    static std::size_t wrongRows(const RowStore& store)
    {
        std::vector<std::size_t> order(rowCount);
        std::iota(order.begin(), order.end(), 0);
        order = Random(1).sample(order);
        std::atomic<std::size_t> wrong = 0;
        parallelFor(rowCount, [&](std::size_t at) { wrong += store[order[at]] == rowAt(order[at]) ? 0 : 1; });
        return wrong;
    }

private slots:
    void rowsComeBackFromMemoryAndFromTheFile()
    {
        const RowStore kept = filled(64 << 20);
        QCOMPARE(kept.spilled(), 0U);
        QCOMPARE(wrongRows(kept), 0U);

        const RowStore spilled = filled(10'000);
        QCOMPARE(spilled.size(), rowCount);
        QCOMPARE(wrongRows(spilled), 0U);
#ifdef Q_OS_LINUX
        QVERIFY(spilled.spilled() > 20'000'000);
#endif
    }

    void withoutATemporaryFolderAllIsKept()
    {
        const QByteArray before = qgetenv("TMPDIR");
        const auto restore =
            qScopeGuard([&] { before.isNull() ? qunsetenv("TMPDIR") : qputenv("TMPDIR", before); });
        qputenv("TMPDIR", "/no/such/folder");
        const RowStore store = filled(10'000);
        QCOMPARE(store.spilled(), 0U);
        QCOMPARE(wrongRows(store), 0U);
    }
};

const Suite<RowStoreTest> rowStoreTest;

} // namespace plateau::test

#include "RowStoreTest.moc"
