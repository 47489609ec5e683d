#include "core/base/Random.h"
#include "core/data/Dataset.h"
#include "core/goals/Hypergeometric.h"
#include "core/goals/complete/Audit.h"
#include "core/goals/find/RecallBound.h"
#include "core/labels/LabelLog.h"
#include "tests/support/Suite.h"

#include <algorithm>
#include <numeric>

namespace plateau::test {

class GoalBoundsTest : public QObject
{
    Q_OBJECT

    /// Runs of finds and of others, in turn.
    static std::vector<bool> reading(std::initializer_list<std::size_t> runs)
    {
        std::vector<bool> items;
        bool isFind = true;
        for (const std::size_t run : runs)
            items.insert(items.end(), run, std::exchange(isFind, !isFind));
        return items;
    }

    /// Answers every question of an audit, and counts the wrong predictions that are left.
    static std::size_t errorsLeft(const AuditPlan& plan, const std::vector<bool>& isWrong, Labels labels)
    {
        for (const std::uint32_t position : plan.audited)
            labels.apply({.item = plan.order[position], .target = isWrong[plan.order[position]] ? 1.0 : 0.0},
                         2);
        const std::span kept = std::span(plan.order).first(auditState(plan, labels).kept);
        return std::size_t(std::ranges::count_if(
            kept, [&](ItemId item) { return isWrong[item] && labels.markOf(item).waits(); }));
    }

    static std::function<double(std::size_t)> always(double level)
    {
        return [level](std::size_t) { return level; };
    }

private slots:
    void theDistributionHasKnownValues()
    {
        // Of the 120 ways to draw 3 of 10, 20 miss all 4 marked items, and 60 more have one.
        PLATEAU_NEAR(hypergeometricCdf(0, 10, 4, 3), 20.0 / 120, 1e-12);
        PLATEAU_NEAR(hypergeometricCdf(2, 10, 4, 3), 116.0 / 120, 1e-12);
        QCOMPARE(hypergeometricCdf(1, 10, 9, 3), 0.0);
        PLATEAU_NEAR(hypergeometricCdf(3, 4000, 101, 309), 0.040612, 1e-6);
        PLATEAU_NEAR(hypergeometricCdf(4, 4000, 101, 309), 0.099161, 1e-6);
    }

    void theRecallTestAgreesWithBuscarpy()
    {
        // Its p-value for "so many are missed" is the level at which the bound falls below that count.
        const auto check = [](const std::vector<bool>& finds, std::size_t unread, std::size_t missed,
                              double p) {
            QCOMPARE(atMostLeft(finds, unread, {}, always(p - 1e-9)), missed);
            QCOMPARE(atMostLeft(finds, unread, {}, always(p + 1e-9)), missed - 1);
        };
        check(reading({10, 80}), 10, 1, 0.1111111111);
        check(reading({40, 600}), 360, 3, 0.0524595580);
        check(reading({60, 200, 1, 100}), 139, 4, 0.0363611807);
        QCOMPARE(atMostLeft({}, 139), 139U);
    }

    void theRecallTestHoldsItsLevelWhereTheRankingIsAtChance_data()
    {
        QTest::addColumn<int>("finds");
        for (const int finds : {15, 60, 220})
            QTest::addRow("%d finds", finds) << finds;
    }

    /// The bound is lowest just before a find, so those are the looks that count.
    void theRecallTestHoldsItsLevelWhereTheRankingIsAtChance()
    {
        QFETCH(int, finds);
        constexpr int runs = 400;
        constexpr ItemId items = 2000;
        int falseStops = 0;
        for (int run = 0; run < runs; ++run) {
            std::vector<ItemId> places = Random(1, run).sample(itemsBetween(0, items), finds);
            std::ranges::sort(places);
            std::vector<bool> read;
            for (std::size_t found = 0; 100 * found < 95 * places.size(); ++found) {
                read.resize(places[found]);
                if (5 * found > 4 * places.size() && 19 * atMostLeft(read, items - read.size()) <= found) {
                    ++falseStops;
                    break;
                }
                read.push_back(true);
            }
        }
        QCOMPARE_LE(20 * falseStops, runs);
        QCOMPARE_GE(100 * falseStops, runs); // A test that is far too cautious costs reading.
    }

    void itemsThatLeftOutOfTurnStayInThePopulation()
    {
        // One miss among 2 leaves a chance of 1/2 that the other is a find; among 10, a chance of 9/10.
        const std::array<std::size_t, 1> eightHits{8};
        QCOMPARE(atMostLeft({false}, 1, {}, always(0.6)), 0U);
        QCOMPARE(atMostLeft({false}, 1, eightHits, always(0.6)), 1U);
    }

    void theClaimHoldsHoweverSureTheModelIs_data()
    {
        QTest::addColumn<double>("claimed");
        QTest::addColumn<double>("real");
        QTest::newRow("honest") << 0.02 << 0.02;
        QTest::newRow("just too bad") << 0.001 << 0.026;
        QTest::newRow("badly overconfident") << 0.0001 << 0.2;
    }

    void theClaimHoldsHoweverSureTheModelIs()
    {
        QFETCH(const double, claimed);
        QFETCH(const double, real);
        constexpr std::size_t count = 1000;
        constexpr std::size_t audits = 2000;
        Items items{.originals = std::vector<ItemId>(count)};
        std::iota(items.originals.begin(), items.originals.end(), 0);
        Labels labels(std::make_shared<const Items>(items));
        labels.apply({.kind = EventKind::AddClass, .target = 0}, 0);
        labels.apply({.kind = EventKind::AddClass, .target = 1}, 1);
        Random random(7);
        std::vector<bool> isWrong(count);
        for (const ItemId item : random.sample(items.originals, std::size_t(real * count)))
            isWrong[item] = true;
        AuditPlan plan{.predictions = std::vector<float>(count),
                       .confidence = std::vector(count, float(1 - std::sqrt(claimed))),
                       .allowedErrors = 20};
        planAudit(plan, auditLevel(0), 1);
        const std::vector<std::uint32_t> positions(items.originals.begin(), items.originals.end());
        std::size_t failures = 0;
        for (std::size_t audit = 0; audit < audits; ++audit) {
            plan.audited = random.sample(positions, plan.audited.size());
            failures += errorsLeft(plan, isWrong, labels) > plan.allowedErrors ? 1 : 0;
        }
        QCOMPARE_LE(failures, audits / 20);
        QCOMPARE_LT(plan.audited.size(), count * 3 / 4);
    }

    void laterAuditsShareWhatIsLeftOfTheLevel()
    {
        double sum = 0;
        for (std::size_t earlier = 0; earlier < 30; ++earlier)
            sum += auditLevel(earlier);
        QCOMPARE_LE(sum, 0.05);
    }
};

const Suite<GoalBoundsTest> goalBoundsTest;

} // namespace plateau::test

#include "GoalBoundsTest.moc"
