#include "core/analysis/SampleMean.h"
#include "core/base/Random.h"
#include "tests/support/Suite.h"

#include <cmath>

namespace plateau::test {

class SampleMeanTest : public QObject
{
    Q_OBJECT

private slots:
    void aPlainSampleGetsWilsonsCorrectedInterval()
    {
        // Newcombe's closed form, for 30 of 100 with z = 2, gives 0.21310 to 0.40310.
        std::vector<SampledValue> sample(100);
        std::fill_n(sample.begin(), 30, SampledValue{1});
        const Estimate share = sampledProportion(sample, {.size = 1e12});
        QCOMPARE(share.value.value(), 0.3);
        QVERIFY(std::abs(share.low - 0.21310) < 1e-5 && std::abs(share.high - 0.40310) < 1e-5);
        QCOMPARE(sampledProportion(sample, {.size = 100}).margin(), 0.0);
    }

    void guessesCorrectALopsidedSample()
    {
        // The guesses are perfect, and say that the sample has too few.
        std::vector<SampledValue> sample(100);
        std::fill_n(sample.begin(), 30, SampledValue{1, 1});
        const Estimate share = sampledProportion(sample, {1000, 0.4, 1000});
        QVERIFY(std::abs(share.value.value() - 0.4) < 1e-9);
        QCOMPARE_LT(share.margin(), 0.03);
    }

    void discardedItemsAreNoPartOfTheMean()
    {
        std::vector<SampledValue> sample(40, {0, 0, 0});
        for (std::size_t at = 0; at < 20; ++at)
            sample[at] = {double(at)};
        QCOMPARE(sampledMean(sample, {.size = 1000}).value.value(), 9.5);
    }

    void aDifferenceCombinesTheNearArms()
    {
        const Estimate gap = differenceOf({0.5, 0.47, 0.56}, {0.2, 0.12, 0.24});
        QVERIFY(std::abs(gap.low - 0.25) < 1e-9 && std::abs(gap.high - 0.4) < 1e-9);
    }

    void intervalsHoldAtTheStop_data()
    {
        QTest::addColumn<double>("share");
        QTest::addColumn<double>("wrong");
        QTest::addColumn<double>("group");
        QTest::newRow("a good model") << 0.3 << 0.02 << 1.0;
        QTest::newRow("a fair model") << 0.5 << 0.2 << 1.0;
        QTest::newRow("a useless model") << 0.3 << 1.0 << 1.0;
        QTest::newRow("a rare class") << 0.01 << 0.3 << 1.0;
        QTest::newRow("a small group") << 0.3 << 0.1 << 0.05;
        QTest::newRow("a rare class in a group") << 0.03 << 0.1 << 0.2;
    }

    /// Four in five items are sure, and half of those are asked. The model errs on `wrong` of them, always
    /// one way.
    void intervalsHoldWithASecondPhase()
    {
        const int runs = std::max(200, qEnvironmentVariableIntValue("PLATEAU_CLAIM_RUNS"));
        for (const double wrong : {0.0, 0.01, 0.03, 0.2}) {
            int held = 0;
            for (int run = 0; run < runs; ++run) {
                Random random(std::uint64_t(run) + 1);
                Population whole{1500, 0, 1500};
                std::vector<SampledValue> asked;
                double truth = 0;
                for (int item = 0; item < whole.size; ++item) {
                    const bool isSure = random.uniform() < 0.8;
                    const SampledValue each{double(random.uniform() < (isSure ? wrong : 0.5)),
                                            isSure ? 0 : 0.5, 1, isSure ? 2.0 : 1.0};
                    truth += each.value / whole.size;
                    whole.meanGuess += each.guess / whole.size;
                    if (random.uniform() * each.expansion < 1)
                        asked.push_back(each);
                }
                Estimate found;
                for (std::size_t count = 10; found.margin() > 0.04; count += 5)
                    found = sampledProportion(std::span(asked).first(count), whole);
                held += found.low <= truth && truth <= found.high ? 1 : 0;
            }
            qInfo("%d of %d intervals held", held, runs);
            QCOMPARE_GE(held, 0.95 * runs - 2 * std::sqrt(0.05 * 0.95 * runs));
        }
    }

    /// A share `wrong` of the guesses are drawn afresh. The stop comes when the whole is within four points.
    void intervalsHoldAtTheStop()
    {
        QFETCH(const double, share);
        QFETCH(const double, wrong);
        QFETCH(const double, group);
        constexpr std::size_t items = 1500;
        const int runs = std::max(200, qEnvironmentVariableIntValue("PLATEAU_CLAIM_RUNS"));
        int held = 0;
        for (int run = 0; run < runs; ++run) {
            Random random(std::uint64_t(run) + 1);
            std::vector<SampledValue> all(items);
            for (SampledValue& each : all) {
                each.value = random.uniform() < share ? 1 : 0;
                each.guess = random.uniform() < wrong ? double(random.uniform() < share) : each.value;
            }
            const auto populationOf = [](std::span<const SampledValue> some) {
                Population population{double(some.size()), 0, double(some.size())};
                for (const SampledValue& each : some)
                    population.meanGuess += each.guess / population.size;
                return population;
            };
            const Population whole = populationOf(all);
            std::size_t drawn = 10;
            while (sampledProportion(std::span(all).first(drawn), whole).margin() > 0.04)
                drawn += 5;
            std::vector<SampledValue> members;
            std::size_t sampled = 0;
            double total = 0;
            for (std::size_t at = 0; at < items; ++at) {
                if (random.uniform() < group) {
                    members.push_back(all[at]);
                    sampled += at < drawn ? 1 : 0;
                    total += all[at].value;
                }
            }
            const Estimate found =
                sampledProportion(std::span(members).first(sampled), populationOf(members));
            const double truth = total / double(members.size());
            held += found.low <= truth && truth <= found.high ? 1 : 0;
        }
        qInfo("%d of %d intervals held", held, runs);
        // Two standard errors are allowed for chance.
        QCOMPARE_GE(held, 0.95 * runs - 2 * std::sqrt(0.05 * 0.95 * runs));
    }
};

const Suite<SampleMeanTest> sampleMeanTest;

} // namespace plateau::test

#include "SampleMeanTest.moc"
