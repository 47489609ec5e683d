#include "core/base/Random.h"
#include "core/goals/Hypergeometric.h"
#include "core/goals/complete/Audit.h"
#include "core/goals/find/RecallBound.h"
#include "core/labels/LabelLog.h"
#include "tests/support/Suite.h"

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
        PLATEAU_NEAR(chanceOfMissing(reading({10, 80}), 10, 1), 0.1111111111, 1e-9);
        PLATEAU_NEAR(chanceOfMissing(reading({40, 600}), 360, 3), 0.0524595580, 1e-9);
        PLATEAU_NEAR(chanceOfMissing(reading({60, 200, 1, 100}), 139, 4), 0.0363611807, 1e-9);
        QCOMPARE(atMostLeft(reading({10, 80}), 10, 0.05), 1U);
        QCOMPARE(atMostLeft(reading({40, 600}), 360, 0.05), 3U);
        QCOMPARE(atMostLeft(reading({60, 200, 1, 100}), 139, 0.05), 3U);
        QCOMPARE(atMostLeft({}, 139, 0.05), 139U);
    }

    void itemsThatLeftOutOfTurnStayInThePopulation()
    {
        // One miss among 2 leaves a chance of 1/2 that the other is a find; among 10, a chance of 9/10.
        const std::array<std::size_t, 1> eightHits{8};
        QCOMPARE(atMostLeft({false}, 1, 0.6), 0U);
        QCOMPARE(atMostLeft({false}, 1, 0.6, eightHits), 1U);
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
