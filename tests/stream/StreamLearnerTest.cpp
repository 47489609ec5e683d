#include "tests/stream/Streams.h"
#include "tests/support/Suite.h"

namespace plateau::test {

class StreamLearnerTest : public QObject
{
    Q_OBJECT

private slots:
    void onlyTheGuardRecoversFromAFlip()
    {
        for (const bool isGuarded : {false, true}) {
            StreamLearner learner(streamColumns(), {.driftGuard = isGuarded});
            Random random(1);
            feedStream(learner, random, 20000);
            QCOMPARE(learner.status().drifts, 0U);
            feedStream(learner, random, 1000, 2, true);
            const double accuracy = feedStream(learner, random, 1000, 2, true);
            QVERIFY(isGuarded ? accuracy > 0.95 : accuracy < 0.5);
            QCOMPARE(learner.status().drifts, isGuarded ? 1U : 0U);
        }
    }

    void stopsAskingOnceStable()
    {
        StreamLearner learner(streamColumns(), {.stopWhenStable = true});
        Random random(2);
        feedStream(learner, random, 400);
        QVERIFY(!learner.status().stability);
        feedStream(learner, random, 5000);
        const StreamStatus stable = learner.status();
        QVERIFY(stable.stableAt > StreamLearner::stabilityWindow);
        QVERIFY(feedStream(learner, random, 5000) > 0.97);
        QCOMPARE(learner.status().asked, stable.asked);
    }

    void unansweredQuestionsAreNotStability()
    {
        StreamLearner learner(streamColumns(), {});
        Random random(3);
        for (int at = 0; at < 2000; ++at)
            QVERIFY(learner.observe(streamItem(random).cells()).ask);
        QVERIFY(!learner.status().stability);
    }

    void randomAndChecksAskForTheirShares()
    {
        StreamLearner learner(streamColumns(), {.learner = "random", .rate = 0.3, .checkShare = 0.1});
        Random random(4);
        feedStream(learner, random, 10000);
        PLATEAU_NEAR(learner.status().checks, 1000, 120);
        PLATEAU_NEAR(learner.status().labels, 10000 * (1 - 0.7 * 0.9), 200);
    }

    void learnsTextInASmallState()
    {
        StreamLearner learner(streamColumns(1, Role::Text), {});
        Random random(5);
        for (int at = 0; at < 2000; ++at) {
            const std::string text =
                fmt::format("{} w{} w{}", at % 2 == 0 ? "Good" : "bad", random.below(200), random.below(200));
            if (learner.observe(std::vector<std::string_view>{text}).ask)
                learner.learn(at % 2 == 0 ? 7 : 3);
        }
        QCOMPARE(learner.predict(std::vector<std::string_view>{"so GOOD"}), 7);
        QCOMPARE(learner.predict(std::vector<std::string_view>{"too bad"}), 3);
        QVERIFY(learner.save().size() < 202 * 20 + 500);
    }

    void refusesWhatItCannotDo()
    {
        PLATEAU_FAILS_WITH(StreamLearner(streamColumns(1025), {.learner = "bbq"}), "at most 1024");
        PLATEAU_FAILS_WITH(StreamLearner(streamColumns(1, Role::Image), {}), "no column");
        PLATEAU_FAILS_WITH(checkStreamOptions({.learner = "svm"}), "idt, dkm");
        PLATEAU_FAILS_WITH(checkStreamOptions({.rate = 2}), "from 0 to 1");
    }
};

const Suite<StreamLearnerTest> streamLearnerTest;

} // namespace plateau::test

#include "StreamLearnerTest.moc"
