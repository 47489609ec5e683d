#include "core/base/Random.h"
#include "tests/support/Suite.h"
#include "tests/support/Synthetic.h"

#include <map>

namespace plateau::test {

class RandomTest : public QObject
{
    Q_OBJECT

private slots:
    void drawsDependOnSeedAndStream()
    {
        QCOMPARE(Random(1, 2).next(), Random(1, 2).next());
        QVERIFY(Random(1, 2).next() != Random(2, 1).next());
        QVERIFY(Random(1, 2).next() != Random(1, 3).next());
    }

    void normalDrawsHaveTheRightMoments()
    {
        Random random(1);
        double sum = 0;
        double squares = 0;
        for (int draw = 0; draw < 20'000; ++draw) {
            const double value = random.normal();
            sum += value;
            squares += value * value;
        }
        PLATEAU_NEAR(sum / 20'000, 0, 0.03);
        PLATEAU_NEAR(squares / 20'000, 1, 0.04);
    }

    void everyOrderIsAsLikely()
    {
        Random random(1);
        std::map<std::vector<ItemId>, int> counts;
        for (int draw = 0; draw < 6000; ++draw)
            ++counts[random.sample(itemsBetween(0, 3), 2)];
        QCOMPARE(counts.size(), 6U);
        for (const auto& [order, count] : counts)
            PLATEAU_NEAR(count, 1000, 120);
        QCOMPARE(random.sample(itemsBetween(0, 3), 9).size(), 3U);
    }
};

const Suite<RandomTest> randomTest;

} // namespace plateau::test

#include "RandomTest.moc"
