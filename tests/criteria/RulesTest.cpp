#include "tests/criteria/Histories.h"
#include "tests/support/Suite.h"

namespace plateau::test {

class RulesTest : public QObject
{
    Q_OBJECT

    /// Two rounds whose `count` selected items rise in confidence by `step` each, and so does their median.
    static Rounds risingConfidence(int count, double step)
    {
        Rounds rounds{checkpointAt(10), checkpointAt(20)};
        for (int at = 0; at < count; ++at)
            rounds[at < 100 ? 0 : 1].selectedConfidence.push_back(float(0.5 + at * step));
        return rounds;
    }

private slots:
    void modelStabilityStopsAtEta()
    {
        Rounds rounds = roundsWith(&RoundSummary::stability, {0.9, 0.5});
        rounds.back().eta = 0.5;
        QVERIFY(verdictOf("ms", rounds).stop);
        rounds.back().eta = 0.49;
        const Verdict verdict = verdictOf("ms", rounds);
        QVERIFY(!verdict.stop);
        QCOMPARE(verdict.value, 0.5);
        QCOMPARE(verdict.threshold, 0.49);
    }

    void anEmptyPoolIsNoEvidence()
    {
        Rounds rounds = roundsWith(&RoundSummary::changed, {0.0});
        rounds.back().pool = 0;
        for (const char* rule : {"ms", "mc", "ou", "me", "change", "margin"})
            QVERIFY2(!verdictOf(rule, rounds).value, rule);
    }

    void stablePredictionsAveragesThreeKappas()
    {
        const auto field = &RoundSummary::kappa;
        const Verdict verdict = verdictOf("sp", roundsWith(field, {0.2, 0.98, 0.995, 0.998}));
        QVERIFY(verdict.stop);
        PLATEAU_NEAR(verdict.value.value_or(0), 0.991, 1e-12);
        QVERIFY(!verdictOf("sp", roundsWith(field, {0.96, 1.0, 1.0})).stop);
        QVERIFY(!verdictOf("sp", roundsWith(field, {1.0, 1.0})).stop);
        QVERIFY(!verdictOf("sp", roundsWith(field, {1.0, std::nullopt, 1.0})).stop);
    }

    void comparisonsUseOnlyCheckpointsOfOneBasis()
    {
        Rounds rounds = roundsWith(&RoundSummary::kappa, {1.0, 0.1, 1.0, 1.0});
        rounds[1].checkpoint = false;
        QVERIFY(verdictOf("sp", rounds).stop);
        rounds[0].basis = 7;
        QVERIFY(!verdictOf("sp", rounds).value);
    }

    void confidenceGradientWantsAPeakOnAFlatMedian()
    {
        const Verdict verdict = verdictOf("grad", risingConfidence(101, 0.00002));
        QVERIFY(verdict.stop);
        PLATEAU_NEAR(verdict.value.value_or(0), 0.00002, 1e-7);
        QVERIFY(!verdictOf("grad", risingConfidence(101, 0.0001)).stop);
        QVERIFY(!verdictOf("grad", risingConfidence(100, 0.00002)).stop);
        Rounds noPeak = risingConfidence(101, 0.00002);
        noPeak[0].selectedConfidence[99] = 0.9F;
        QVERIFY(!verdictOf("grad", noPeak).stop);
        Rounds noRise = risingConfidence(101, 0);
        noRise[1].selectedConfidence[0] = 0.9F;
        QVERIFY(!verdictOf("grad", noRise).stop);
    }

    void poolUncertaintyLowersItsThreshold()
    {
        for (const auto& [rule, field] :
             {std::pair("mc", &RoundSummary::maxEntropy), std::pair("ou", &RoundSummary::meanEntropy),
              std::pair("me", &RoundSummary::meanError)}) {
            // Only the second round is below θ with a changed prediction, so θ ends at 0.09.
            Rounds rounds = roundsWith(field, {0.3, 0.095, 0.092, 0.085});
            rounds[0].changed = rounds[1].changed = rounds[2].changed = 4;
            rounds[3].changed = 0;
            const Verdict verdict = verdictOf(rule, rounds);
            QVERIFY(verdict.stop);
            QCOMPARE(verdict.value, 0.085);
            QCOMPARE(verdict.threshold, 0.09);
            rounds[3].changed = 1;
            QVERIFY(!verdictOf(rule, rounds).stop);
            rounds[3].changed = 0;
            rounds[3].*field = 0.095;
            QVERIFY(!verdictOf(rule, rounds).stop);
            // With no earlier model there is nothing to compare with.
            QVERIFY(!verdictOf(rule, roundsWith(field, {0.0})).stop);
            QCOMPARE(verdictOf(rule, Rounds(30,
                                            [] {
                                                RoundSummary round = checkpointAt(10);
                                                round.changed = 1;
                                                return round;
                                            }()))
                         .threshold,
                     0.01);
        }
    }

    void quireStopsAtAShareOfItsFirstValue()
    {
        Rounds rounds = roundsWith(&RoundSummary::quire, {std::nullopt, 4.0, 8.0, 2.0});
        rounds.back().quireShare = 0.5;
        QVERIFY(verdictOf("quire", rounds).stop);
        rounds.back().quireShare = 0.4;
        QVERIFY(!verdictOf("quire", rounds).stop);
        QCOMPARE(verdictOf("quire", rounds).threshold, 1.6);
    }

    void selectedAccuracyCountsFromTheCheckpointBefore()
    {
        Rounds rounds = roundsWith(&RoundSummary::selectedRight, {0, 4, 5});
        for (RoundSummary& round : rounds)
            round.selectedConfidence.resize(5);
        rounds[1].checkpoint = false;
        QVERIFY(verdictOf("selected", rounds).stop);
        QCOMPARE(verdictOf("selected", rounds).value, 0.9);
        rounds[1].selectedRight = 3;
        QVERIFY(!verdictOf("selected", rounds).stop);
    }

    void classificationChangeWantsNone()
    {
        QVERIFY(verdictOf("change", roundsWith(&RoundSummary::changed, {9.0, 0.0})).stop);
        QVERIFY(!verdictOf("change", roundsWith(&RoundSummary::changed, {0.0, 1.0})).stop);
        QVERIFY(!verdictOf("change", roundsWith(&RoundSummary::changed, {std::nullopt})).stop);
    }

    void marginExhaustionWantsAnEmptyMargin()
    {
        QVERIFY(verdictOf("margin", roundsWith(&RoundSummary::minMargin, {0.2, 1.0})).stop);
        QVERIFY(!verdictOf("margin", roundsWith(&RoundSummary::minMargin, {1.0, 0.99})).stop);
    }

    void confidenceDropWaitsThreeCheckpoints()
    {
        const auto field = &RoundSummary::meanConfidence;
        const Verdict verdict = verdictOf("confidence", roundsWith(field, {0.6, 0.9, 0.88, 0.87, 0.84}));
        QVERIFY(verdict.stop);
        PLATEAU_NEAR(verdict.value.value_or(0), -0.01, 1e-12);
        QVERIFY(!verdictOf("confidence", roundsWith(field, {0.6, 0.9, 0.88, 0.87})).stop);
        QVERIFY(!verdictOf("confidence", roundsWith(field, {0.9, 0.88, 0.87})).stop);
    }

    void committeeAgreementWaitsThreeCheckpoints()
    {
        const auto field = &RoundSummary::agreement;
        QVERIFY(verdictOf("committee", roundsWith(field, {0.5, 0.99, 1.0, 1.0})).stop);
        const Verdict verdict = verdictOf("committee", roundsWith(field, {1.0, 0.985, 1.0}));
        QVERIFY(!verdict.stop);
        QCOMPARE(verdict.value, 0.985);
    }

    void budgetCountsCheckLabels()
    {
        const Rounds rounds = roundsWith(&RoundSummary::labeled, {12, 25});
        QVERIFY(verdictOf("budget", rounds, {.budget = 25}).stop);
        QVERIFY(!verdictOf("budget", rounds, {.budget = 26}).stop);
    }
};

const Suite<RulesTest> rulesTest;

} // namespace plateau::test

#include "RulesTest.moc"
