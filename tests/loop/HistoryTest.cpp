#include "core/loop/History.h"
#include "tests/criteria/Histories.h"
#include "tests/support/Suite.h"

namespace plateau::test {

class HistoryTest : public QObject
{
    Q_OBJECT

    /// `margin` fires at 20 labels, and not afterwards.
    static Rounds rounds() { return roundsWith(&RoundSummary::minMargin, {0.1, 1.0, 0.5, 0.5}); }

private slots:
    void anyStopsWithTheFirstRule()
    {
        const Advice advice = advise(rounds(), {.rules = {"budget", "margin"}, .budget = 30});
        QCOMPARE(advice.kind, Advice::Kind::Stop);
        QCOMPARE(advice.stopAt, 20U);
        QCOMPARE(advice.rule, "margin");
    }

    void allStopsWithTheLastRule()
    {
        Settings settings{.rules = {"margin", "budget"}, .allRules = true, .budget = 30};
        QCOMPARE(advise(rounds(), settings).stopAt, 30U);
        settings.budget = 50;
        const Advice advice = advise(rounds(), settings);
        QCOMPARE(advice.kind, Advice::Kind::KeepGoing);
        QCOMPARE(advice.rule, "budget");
        // 40 labels are given, and 10 are to go.
        QCOMPARE(advice.progress, 0.8);
    }

    void aChangeOfBasisWithdrawsTheStop()
    {
        Rounds history = rounds();
        history.back().basis = 9;
        const RuleCurve curve = traceRule("margin", history, {});
        QVERIFY(!curve.stopAt);
        QCOMPARE(curve.points.size(), 4U);
    }

    void noiseIsNotAStopButABudgetIs()
    {
        Rounds history = rounds();
        history.back().notLearning = true;
        QCOMPARE(advise(history, {.rules = {"margin"}}).kind, Advice::Kind::NotLearning);
        QCOMPARE(advise(history, {.rules = {"budget"}, .budget = 30}).kind, Advice::Kind::Stop);
        QCOMPARE(advise(history, {.rules = {"margin", "budget"}, .budget = 30}).kind, Advice::Kind::Stop);
        QCOMPARE(advise(history, {.rules = {"margin", "budget"}, .budget = 30}).stopAt, 30U);
    }

    void anUndoDropsTheRoundsItOutdates()
    {
        Rounds history = rounds();
        appendRound(history, checkpointAt(20));
        QCOMPARE(history, (Rounds{rounds()[0], checkpointAt(20)}));
    }
};

const Suite<HistoryTest> historyTest;

} // namespace plateau::test

#include "HistoryTest.moc"
