#include "core/analysis/Forecast.h"
#include "core/analysis/RareClasses.h"
#include "core/experiment/Simulation.h"
#include "tests/criteria/Histories.h"
#include "tests/support/Suite.h"
#include "tests/support/Synthetic.h"

namespace plateau::test {

class AutoTest : public QObject
{
    Q_OBJECT

private slots:
    void thePosteriorMustBeSmallTwiceRunning()
    {
        // With 1,000 labels and as many items left, 0.05 points are put down to kinds of item not yet seen.
        const Settings settings{.tolerance = 0.5};
        Rounds rounds = roundsWith(&RoundSummary::gain, {0.02, 0.008, 0.006});
        rounds[1].labels = rounds[2].labels = 1000;
        PLATEAU_NEAR(*verdictOf("auto", {rounds[0], rounds[1]}, settings).value, 0.4 * (2 + 0.05), 1e-9);
        QVERIFY(!verdictOf("auto", {rounds[0], rounds[1]}, settings).stop);
        QVERIFY(verdictOf("auto", rounds, settings).stop);
        QVERIFY(!verdictOf("auto", rounds, {.tolerance = 0.3}).stop);
        rounds.back().learning = false;
        QVERIFY(!verdictOf("auto", rounds, settings).stop);
    }

    void theTrendIsCarriedToTheHorizon()
    {
        // 0.6 points while the labels went from 10 to 40; 60 errors left put the horizon at 160 labels.
        Rounds rounds = roundsWith(&RoundSummary::progress, {0.5, 0.003, 0.002, 0.001});
        rounds.back().meanError = 0.06;
        PLATEAU_NEAR(*verdictOf("auto", rounds).value,
                     (2 * 0.6 / std::log(4) * (1 - 0.5) + 100 / 40.0 - 100 / 1040.0) * 0.4, 1e-9);
    }

    void theForecastFallsWithLabelsAndEndsAtZero()
    {
        const Blobs blobs(2000, 2, 1.5);
        const Dataset data = datasetOf(blobs.rows);
        const auto gainAt = [&](ItemId labels, ItemId end) {
            const Examples examples = blobs.examples(labels);
            const FitRequest request{.data = data, .examples = examples};
            return forecastGain(*LogisticRegression::fit(request), request, itemsBetween(labels, end), false);
        };
        QVERIFY(gainAt(20, 2000) > 0.01);
        QVERIFY(gainAt(1000, 2000) < 0.002);
        QCOMPARE(gainAt(20, 20), 0.0);
    }

    void aRareClassIsFavouredAsFarAsItsLabelsSupport()
    {
        // The rare class scores -1, so it is never predicted; the common one scores -4.
        Examples examples{.classCount = 2};
        DenseRows outputs(100, 1);
        for (ItemId item = 0; item < 100; ++item) {
            examples.add(item, item < 8 ? 1 : 0);
            outputs(item, 0) = item < 8 ? -1 : -4;
        }
        QVERIFY(hasRareClass(examples, {}, {}));
        const float offset = offsetsForMacroF1(examples, outputs, DenseRows(0, 1), 1).front();
        QVERIFY(offset > 1 && offset < 4);
        // Many pool items at -0.9 would turn into false alarms.
        QVERIFY(offsetsForMacroF1(examples, outputs, DenseRows::Constant(1, 1, -0.9F), 5000).front() < 0.9);
    }

    void itStopsOnSignalAndNeverOnNoise()
    {
        const Run clear = Simulation(Blobs(1500, 2, 3).table(), Protocol::Interactive).run({}, 0);
        QVERIFY(clear.stops.at("auto").point.labels < 250);
        PLATEAU_NEAR(clear.stops.at("auto").point.accuracy, clear.all.accuracy, 0.015);
        QVERIFY(
            !Simulation(Blobs(1500, 2, 0).table(), Protocol::Interactive).run({}, 0).stops.at("auto").fired);
    }
};

const Suite<AutoTest> autoTest;

} // namespace plateau::test

#include "AutoTest.moc"
