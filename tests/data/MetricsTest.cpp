#include "core/data/Metrics.h"
#include "tests/support/Suite.h"

namespace plateau::test {

class MetricsTest : public QObject
{
    Q_OBJECT

private slots:
    void wilsonMatchesPublishedIntervals()
    {
        // Newcombe 1998, table II.
        PLATEAU_NEAR(wilson(81, 263).low, 0.2553, 1e-4);
        PLATEAU_NEAR(wilson(81, 263).high, 0.3662, 1e-4);
        PLATEAU_NEAR(wilson(0, 20).low, 0, 1e-12);
        PLATEAU_NEAR(wilson(0, 20).high, 0.1611, 1e-4);
        PLATEAU_NEAR(wilson(20, 20).high, 1, 1e-12);
    }

    void confusionGivesTheUsualMeasures()
    {
        // The third class never occurs, and must not lower the mean.
        Confusion confusion(3);
        confusion.add(0, 0, 20);
        confusion.add(0, 1, 5);
        confusion.add(1, 0, 10);
        confusion.add(1, 1, 15);
        QCOMPARE(confusion.accuracy(), 0.7);
        QCOMPARE(confusion.precision(1).value_or(-1), 0.75);
        QCOMPARE(confusion.recall(1).value_or(-1), 0.6);
        QCOMPARE(confusion.macroF1(), (8.0 / 11 + 2.0 / 3) / 2);
        QCOMPARE(confusion.kappa().value_or(-1), 0.4);
        QVERIFY(!confusion.precision(2) && !confusion.recall(2));
    }

    void kappaNeedsTwoClasses()
    {
        Confusion confusion(2);
        QVERIFY(!confusion.kappa());
        confusion.add(1, 1);
        QVERIFY(!confusion.kappa());
    }
};

const Suite<MetricsTest> metricsTest;

} // namespace plateau::test

#include "MetricsTest.moc"
