#include "core/loop/Rest.h"
#include "core/goals/complete/Audit.h"
#include "core/learner/ActiveLearner.h"
#include "tests/support/Logs.h"
#include "tests/support/Suite.h"

#include <cmath>

namespace plateau::test {

class RestTest : public QObject
{
    Q_OBJECT

    /// Of 1,000 items, the first 40 are check items of class 0, and the model is wrong on the first 8. The
    /// round found items 0 to 5 and 100 to 109 the most doubtful, and those ten were then asked.
    struct Scene
    {
        Scene()
        {
            for (ItemId item = 0; item < 40; ++item) {
                log.append({labelEvent(item, 0, Reason::Check)});
                round.checkPredictions.push_back(item < 8 ? 1 : 0);
            }
            for (ItemId item = 100; item < 110; ++item)
                log.append({labelEvent(item, item % 2)});
            round.doubtful = {0, 1, 2, 100, 101, 102, 103, 104, 3, 4, 105, 106, 107, 108, 109, 5, 110, 6};
        }

        [[nodiscard]] Interval rest() const
        {
            const Status status = assess(log.labels(), {&round, 1}, {}, {});
            return scoreOfRest(log.labels(), {&round, 1}, status).value().value;
        }

        LabelLog log = logOver(1000, itemsBetween(0, 40));
        RoundSummary round{.fitted = true};
    };

private slots:
    void leavesOutTheChecksThatTheSamplerWouldHaveAsked()
    {
        // Two of the other 34 are wrong. Wilson's interval for 32 of 34 starts at 0.80907.
        const Interval rest = Scene().rest();
        QVERIFY(std::abs(rest.value - 32.0 / 34) < 1e-9);
        QVERIFY(std::abs(rest.low - (32.0 / 34 - (32.0 / 34 - 0.80907) * std::sqrt(984.0 / 950))) < 1e-4);
    }

    void oneErrorLeavesRoomForNearlyNone()
    {
        // If one prediction in 700 is wrong, 34 checks still show an error nearly one time in twenty.
        Scene scene;
        scene.round.checkPredictions[7] = 0;
        QVERIFY(scene.rest().high > 1 - 1.0 / 700);
    }

    void roundsOfEarlierReleasesProveLess()
    {
        Scene scene;
        scene.round.doubtful.clear();
        QVERIFY(std::abs(scene.rest().value - 0.8) < 1e-9);
    }

    void itemsThatWereChosenOrPutOffWidenIt()
    {
        const Interval tidy = Scene().rest();
        Scene chosen;
        Scene putOff;
        for (ItemId item = 500; item < 690; ++item) {
            chosen.log.append({labelEvent(item, 0, Reason::Chosen)});
            putOff.log.append({itemEvent(EventKind::Skip, item)});
        }
        QCOMPARE(chosen.rest().high, 1.0);
        QVERIFY(1 - chosen.rest().low > (1 - tidy.low) * 950 / 760);
        QVERIFY(putOff.rest().low < 0.8 * tidy.low);
    }

    void anAuditSpeaksForTheItemsThatAreAsSure()
    {
        // Of 120 frozen predictions, 20 of the first 100 are audited, and one is wrong. The last 20 are
        // asked.
        AuditPlan plan{
            .order = itemsBetween(0, 120), .predictions = std::vector<float>(120, 0), .audited = {110}};
        LabelLog log = logOver(120, {});
        QVERIFY(!restByAudit(plan, log.labels()));
        for (ItemId item = 0; item < 100; item += 5) {
            plan.audited.push_back(item);
            log.append({labelEvent(item, item == 50 ? 1 : 0, Reason::Audit)});
        }
        for (ItemId item = 100; item < 120; ++item)
            log.append({labelEvent(item, 1, Reason::Audit)});
        // 20 draws from 100 hold at most one of 22 errors with the chance 0.0312, and of 23 with 0.0245.
        const Interval rest = restByAudit(plan, log.labels()).value().value;
        PLATEAU_NEAR(rest.value, 0.95, 1e-9);
        PLATEAU_NEAR(rest.low, 1 - 21.0 / 80, 1e-9);
        QCOMPARE(rest.high, 1.0);
    }

    void noForecastPassesAHundredPercent()
    {
        const Scene scene;
        const auto gainAfter = [&](double forecast) {
            std::vector<RoundSummary> history(2, scene.round);
            for (RoundSummary& round : history) {
                round.checkpoint = round.allClasses = true;
                round.labels = round.labeled = 1000;
                round.gain = forecast;
                round.realShare = 1;
            }
            return assess(scene.log.labels(), history, {}, {}).advice.gain;
        };
        QVERIFY(gainAfter(0.15).has_value());
        QVERIFY(!gainAfter(0.25).has_value());
    }

    void thePredictionsLearnFromCheckItems()
    {
        // The third class lies far out, and its only labels are those of check items.
        DenseRows rows(90, 1);
        for (Eigen::Index row = 0; row < rows.rows(); ++row)
            rows(row, 0) = float(row % 3 * 4 - 4) + float(row) / 1000;
        ActiveLearner learner(Dataset(rows), 3, {.model = "lr"}, {.reserve = {2, 5, 8}});
        for (ItemId item = 0; item < 9; ++item)
            learner.tell(item, Label(item % 3));
        QCOMPARE(learner.status().counts.checks, 3U);
        QCOMPARE(learner.finalLabels().at(89), Label(2));
    }
};

const Suite<RestTest> restTest;

} // namespace plateau::test

#include "RestTest.moc"
