#include "core/loop/Registry.h"
#include "core/loop/ThresholdTuning.h"
#include "core/models/Model.h"
#include "tests/support/Suite.h"
#include "tests/support/Synthetic.h"

namespace plateau::test {

class TuningTest : public QObject
{
    Q_OBJECT

    /// Tunes from 10 labels and a model that has the other 190 items right, with this confidence.
    static std::optional<Thresholds> tuned(const DenseRows& rows, Purpose purpose, unsigned needs,
                                           float confidence = 1)
    {
        Scores scores;
        for (ItemId item = 0; item < 200; ++item) {
            scores.prediction.push_back(float(item % 2));
            scores.confidence.push_back(confidence);
        }
        return tuneThresholds({.data = datasetOf(rows),
                               .settings = {},
                               .examples = Blobs(10, 2).examples(10),
                               .pool = itemsBetween(10, 200),
                               .purpose = purpose},
                              scores, 1, needs, {});
    }

private slots:
    void theDefaultFollowsTheScaleOfTheRows()
    {
        PLATEAU_NEAR(defaultThresholds(datasetOf(rowsOf({{3, 4}, {0, 5}}))).eta, 1.5, 1e-6);
    }

    void unsureItemsAreNotUsed()
    {
        QVERIFY(!tuned(Blobs(200, 2).rows, Purpose::Project, NeedsEta, 0.89F));
        QVERIFY(tuned(Blobs(200, 2).rows, Purpose::Project, NeedsEta, 0.9F));
    }

    void aTieGoesToTheLaterStop()
    {
        // On two distant points, every candidate stops at once with no error.
        DenseRows rows(200, 1);
        for (ItemId item = 0; item < 200; ++item)
            rows(item, 0) = item % 2 == 0 ? -50 : 50;
        QCOMPARE(tuned(rows, Purpose::Paper, NeedsEta).value().eta, 0.2);
        PLATEAU_NEAR(tuned(rows, Purpose::Project, NeedsEta).value().eta, 0.1 * 50, 1e-4);
    }

    void labelsThatAddNothingAreSaved()
    {
        // These clouds are told apart from the start, so a threshold that asks for more can only cost.
        QVERIFY(tuned(Blobs(200, 2, 10).rows, Purpose::Paper, NeedsEta).value().eta > 0.2);
    }

    void onlyWhatIsWantedIsTuned()
    {
        const DenseRows rows = Blobs(200, 2, 10).rows;
        const Thresholds usual = defaultThresholds(datasetOf(rows));
        QCOMPARE(tuned(rows, Purpose::Project, NeedsEta).value().quireShare, usual.quireShare);
        const Thresholds quire = tuned(rows, Purpose::Project, NeedsQuireShare).value();
        QCOMPARE(quire.eta, usual.eta);
        QVERIFY(quire.quireShare > usual.quireShare && quire.quireShare <= 0.9);
    }

    void aGivenEtaIsKeptAndATunedOneIsCarriedOn()
    {
        const Blobs blobs(200, 2);
        const Dataset data = datasetOf(blobs.rows);
        const auto roundAt = [&](ItemId labels, const Settings& settings,
                                 const std::vector<RoundSummary>& history) {
            return runRound({.data = data,
                             .settings = settings,
                             .examples = blobs.examples(labels),
                             .pool = itemsBetween(labels, 200),
                             .history = history})
                .summary;
        };
        QCOMPARE(roundAt(40, {.eta = 0.123}, {}).eta, 0.123);
        // The blend's score has a scale that is known beforehand.
        QCOMPARE(roundAt(40, {}, {}).eta, 0.4);
        const Settings linear{.model = "lr"};
        const RoundSummary first = roundAt(40, linear, {});
        const RoundSummary second = roundAt(60, linear, {first});
        QCOMPARE(first.tunedAt, 40U);
        QCOMPARE(second.tunedAt, 40U);
        QCOMPARE(second.eta, first.eta);
        QCOMPARE(roundAt(160, linear, {first, second}).tunedAt, 160U);
    }
};

const Suite<TuningTest> tuningTest;

} // namespace plateau::test

#include "TuningTest.moc"
