#include "core/experiment/Simulation.h"
#include "core/loop/Registry.h"
#include "core/loop/Split.h"
#include "tests/support/Suite.h"
#include "tests/support/Synthetic.h"

#include <numeric>
#include <set>

namespace plateau::test {

class SimulationTest : public QObject
{
    Q_OBJECT

    /// What the learner did, free of the test labels.
    static std::vector<std::pair<std::size_t, double>> traceOf(const Run& run)
    {
        std::vector<std::pair<std::size_t, double>> trace;
        trace.reserve(run.curve.size());
        for (const RunPoint& point : run.curve)
            trace.emplace_back(point.labels, point.stability);
        return trace;
    }

    /// The split of repeat 0 of a table with no duplicates.
    static Split splitOf(ItemId count)
    {
        Random random(Settings().seed, 0);
        return interactiveSplit(itemsBetween(0, count), random);
    }

private slots:
    void interactiveSplitKeepsDuplicatesTogether()
    {
        std::vector<ItemId> originals = itemsBetween(0, 100);
        for (ItemId& item : originals)
            item %= 50;
        Random random(1);
        const Split split = interactiveSplit(originals, random);
        QVERIFY(split.start.empty());
        QCOMPARE(split.pool.size(), 35U);
        QCOMPARE(split.test.size(), 30U);
        QVERIFY(std::ranges::max(split.pool) < 50);
        for (const ItemId item : split.test)
            QCOMPARE(std::ranges::count(split.pool, item % 50), 0);
    }

    void paperSplitStartsWithEveryClass()
    {
        std::vector<int> classes(200);
        std::iota(classes.begin(), classes.begin() + 6, 0);
        Random random(1);
        const Split split = paperSplit(classes, random);
        QCOMPARE(split.start.size(), 10U);
        QCOMPARE(split.pool.size(), 150U);
        QCOMPARE(split.test.size(), 40U);
        for (ItemId rare = 1; rare < 6; ++rare)
            QCOMPARE(std::ranges::count(split.start, rare), 1);
        std::set<ItemId> all(split.start.begin(), split.start.end());
        all.insert(split.pool.begin(), split.pool.end());
        all.insert(split.test.begin(), split.test.end());
        QCOMPARE(all.size(), 200U);
    }

    void runsRepeatExactlyAndUseTheWholePool()
    {
        for (const Protocol protocol : {Protocol::Interactive, Protocol::Paper}) {
            const Simulation simulation(Blobs(100, 3, 5).table(), protocol);
            const std::vector<Run> runs = simulation.runAll({}, 3);
            QVERIFY(traceOf(runs[2]) == traceOf(simulation.run({}, 2)));
            QVERIFY(traceOf(runs[0]) != traceOf(runs[1]));
            QCOMPARE(runs[0].all.labels, protocol == Protocol::Paper ? 80U : 70U);
            QVERIFY(runs[0].all.accuracy > 0.9);
            QVERIFY(runs[0].hpp.accuracy >= runs[0].all.accuracy);
        }
    }

    void testLabelsChangeOnlyTheScore()
    {
        const Blobs blobs(80, 2, 3);
        const Simulation honest(blobs.table(), Protocol::Interactive);
        const Simulation flipped(blobs.table(splitOf(80).test), Protocol::Interactive);
        for (const SamplerEntry& sampler : samplerEntries()) {
            for (const ModelEntry& model : modelEntries()) {
                if (!model.method.fits(Task::Classify) || !sampler.method.fits(Task::Classify))
                    continue;
                const Settings settings{.model = std::string(model.method.name),
                                        .sampler = std::string(sampler.method.name)};
                const Run first = honest.run(settings, 0);
                const Run second = flipped.run(settings, 0);
                QVERIFY(traceOf(first) == traceOf(second));
                PLATEAU_NEAR(first.all.accuracy + second.all.accuracy, 1, 1e-12);
                for (const auto& [rule, stop] : first.stops)
                    QCOMPARE(second.stops.at(rule).point.labels, stop.point.labels);
            }
        }
    }

    void aLabelChangesNothingUntilItIsAsked()
    {
        // Each pool label is flipped in turn. A run of n labels may depend on only n of them.
        const Blobs blobs(60, 2, 2);
        const auto trace = traceOf(Simulation(blobs.table(), Protocol::Interactive).run({}, 0));
        std::vector<std::size_t> firstFeltAt(trace.size() + 1);
        for (const ItemId item : splitOf(60).pool) {
            const auto other = traceOf(Simulation(blobs.table({&item, 1}), Protocol::Interactive).run({}, 0));
            ++firstFeltAt[std::size_t(std::ranges::mismatch(trace, other).in1 - trace.begin())];
        }
        std::size_t felt = 0;
        for (std::size_t round = 0; round < trace.size(); ++round) {
            felt += firstFeltAt[round];
            QVERIFY(felt <= trace[round].first);
        }
        QVERIFY(trace.size() > 4 && felt > 30);
    }

    void unusableLabelsAreRefused()
    {
        const auto simulate = [](const std::string& second) {
            return Simulation(
                tableOf({{"x", Role::Numeric}, {"y", Role::Label}}, {{"1", "a"}, {"2", second}}),
                Protocol::Interactive);
        };
        PLATEAU_FAILS_WITH(simulate(""), "1 of 2 have none");
        PLATEAU_FAILS_WITH(simulate("a"), "at least two classes");
        PLATEAU_FAILS_WITH(simulate("b"), "too few");
        PLATEAU_FAILS_WITH(protocolNamed("fast"), "interactive or paper");
    }
};

const Suite<SimulationTest> simulationTest;

} // namespace plateau::test

#include "SimulationTest.moc"
