#include "core/stream/StreamSimulation.h"
#include "tests/stream/Streams.h"
#include "tests/support/Suite.h"

namespace plateau::test {

/// What every stream learner must do.
class StreamContractTest : public QObject
{
    Q_OBJECT

    static StreamOptions options()
    {
        QFETCH_GLOBAL(QString, name);
        return {.learner = name.toStdString()};
    }

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("name");
        for (const Method& method : streamLearnerCatalog())
            QTest::newRow(std::string(method.name).c_str())
                << QString::fromStdString(std::string(method.name));
    }

    void learnsWithoutEveryLabel()
    {
        StreamLearner learner(streamColumns(), options());
        Random random(1);
        feedStream(learner, random, 2000);
        QVERIFY(feedStream(learner, random, 1000) > 0.85);
        QVERIFY(learner.status().labels < 2000);
    }

    void takesAClassThatAppearsMidway()
    {
        StreamOptions checked = options();
        checked.checkShare = 0.05;
        StreamLearner learner(streamColumns(), checked);
        Random random(2);
        feedStream(learner, random, 1000);
        feedStream(learner, random, 3000, 3);
        QVERIFY(feedStream(learner, random, 1000, 3) > 0.75);
    }

    void keepsToTheBudget()
    {
        StreamOptions limited = options();
        limited.budget = 12;
        limited.checkShare = 0.1;
        StreamLearner learner(streamColumns(), limited);
        Random random(3);
        feedStream(learner, random, 2000);
        QCOMPARE(learner.status().asked, 12U);
        QVERIFY(learner.status().isBudgetSpent);
        QVERIFY(!learner.status().stableAt);
    }

    void restoresExactly()
    {
        StreamOptions guarded = options();
        guarded.driftGuard = true;
        StreamLearner learner(streamColumns(), guarded);
        Random random(4);
        feedStream(learner, random, 700, 3);
        learner.observe(streamItem(random).cells());
        const std::string saved = learner.save();
        QVERIFY(learner.predict(streamItem(random).cells()));
        QVERIFY(learner.save() == saved);

        StreamLearner resumed(streamColumns(), guarded);
        resumed.restore(saved);
        QCOMPARE(resumed.pending().value().margin, learner.pending().value().margin);
        for (StreamLearner* each : {&learner, &resumed}) {
            each->learn(1);
            Random rest(5);
            feedStream(*each, rest, 2000, 4, true);
        }
        QVERIFY(resumed.status() == learner.status());
        QVERIFY(resumed.save() == learner.save());
        learner.restore(saved);
        QVERIFY(learner.save() == saved);
    }

    void refusesDamagedOrForeignState()
    {
        StreamLearner learner(streamColumns(), options());
        Random random(6);
        feedStream(learner, random, 50);
        const std::string saved = learner.save();
        std::string damaged = saved;
        damaged[saved.size() / 2] ^= 1;
        PLATEAU_FAILS_WITH(learner.restore(damaged), "damaged");
        PLATEAU_FAILS_WITH(learner.restore(""), "damaged");
        PLATEAU_FAILS_WITH(learner.restore(StreamLearner(streamColumns(5), options()).save()),
                           "other columns");
        QVERIFY(learner.save() == saved);
    }

    void survivesOddCells()
    {
        StreamLearner learner(streamColumns(2), options());
        const std::vector<std::string_view> odd{"0.1", "0.1", "", "inf", "1e308", "-1e99", "1e-300", "x"};
        for (std::size_t at = 0; at < 200; ++at) {
            const std::vector cells{odd[at / 4 % odd.size()], odd[at / 32]};
            QVERIFY(std::isfinite(learner.observe(cells).margin));
            learner.learn(ClassId(at % 3));
        }
        PLATEAU_FAILS_WITH(learner.learn(0), "No item");
    }

    void simulationCannotLearnRandomLabels()
    {
        Table table;
        table.columns = streamColumns();
        table.columns.push_back({"label", Role::Label});
        Random random(7);
        for (int row = 0; row < 2000; ++row) {
            StreamItem item = streamItem(random, 2, 0);
            item.texts.push_back(std::to_string(item.label));
            table.append(item.texts);
        }
        const StreamSimulation simulation(table, true);
        const StreamRun run = simulation.run(options(), 0);
        QCOMPARE(run.end.seen, 1600U);
        QCOMPARE(run.curve.back().labels, run.end.labels);
        PLATEAU_NEAR(run.end.accuracy, 0.5, 0.1);
        QCOMPARE(simulation.runAll(options(), 2).front().end.accuracy, run.end.accuracy);
    }
};

const Suite<StreamContractTest> streamContractTest;

} // namespace plateau::test

#include "StreamContractTest.moc"
