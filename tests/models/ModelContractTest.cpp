#include "core/loop/Registry.h"
#include "tests/support/Suite.h"
#include "tests/support/Synthetic.h"

namespace plateau::test {

class ModelContractTest : public QObject
{
    Q_OBJECT

    static Scores fitAndScore(const Dataset& data, const Examples& examples, const Progress& progress = {})
    {
        QFETCH_GLOBAL(int, model);
        const ModelEntry& entry = modelEntries()[model];
        return entry
            .fit({.data = data,
                  .examples = examples,
                  .c = entry.defaultC(data, examples.classCount),
                  .progress = progress})
            ->score(data);
    }

    static void verifyProper(const Scores& scores, std::size_t classes)
    {
        for (std::size_t row = 0; row < scores.prediction.size(); ++row) {
            QVERIFY(scores.prediction[row] >= 0 && scores.prediction[row] < float(classes));
            QVERIFY(scores.confidence[row] > 0 && scores.confidence[row] <= 1);
            QVERIFY(std::isfinite(scores.gap[row]) && scores.gap[row] >= 0);
            QVERIFY(std::isfinite(scores.change[row]) && scores.change[row] >= 0);
            QVERIFY(scores.entropy[row] >= 0 && scores.entropy[row] <= std::log(double(classes)) + 1e-5);
        }
    }

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<int>("model");
        int index = 0;
        for (const ModelEntry& entry : modelEntries()) {
            if (entry.method.fits(Task::Classify))
                QTest::newRow(std::string(entry.method.name).c_str()) << index;
            ++index;
        }
    }

    void learnsClearClassesInBothForms()
    {
        for (const int classes : {2, 3, 5}) {
            // More rows than one thread scores at a time.
            const Blobs blobs(5000, classes, 6);
            const Scores dense = fitAndScore(datasetOf(blobs.rows), blobs.examples(60));
            const Scores sparse = fitAndScore(datasetOf(blobs.rows, true), blobs.examples(60));
            verifyProper(dense, std::size_t(classes));
            int right = 0;
            for (ItemId item = 0; item < 5000; ++item) {
                right += int(dense.prediction[item]) == blobs.classOf(item) ? 1 : 0;
                PLATEAU_NEAR(sparse.confidence[item], dense.confidence[item], 0.02);
            }
            QVERIFY(right > 4900);
        }
    }

    void isRepeatableAndIgnoresUnlabeledRows()
    {
        Blobs blobs(100, 3, 2);
        const Scores first = fitAndScore(datasetOf(blobs.rows), blobs.examples(30));
        blobs.rows.row(99) *= -1;
        const Scores second = fitAndScore(datasetOf(blobs.rows), blobs.examples(30));
        QVERIFY(std::equal(first.confidence.begin(), first.confidence.end() - 1, second.confidence.begin()));
    }

    void oneLabelAClassIsEnough()
    {
        const Scores scores =
            fitAndScore(datasetOf(rowsOf({{2, 0}, {0, 2}, {3, 0}, {0, 3}})), {{0, 1}, {0, 1}, 2});
        verifyProper(scores, 2);
        QCOMPARE(scores.prediction, (std::vector<float>{0, 1, 0, 1}));
    }

    void aClassWithNoLabelIsNotPredicted()
    {
        const Blobs blobs(200, 2);
        Examples examples = blobs.examples(20);
        examples.classCount = 3;
        const Scores scores = fitAndScore(datasetOf(blobs.rows), examples);
        verifyProper(scores, 3);
        QCOMPARE(std::ranges::count(scores.prediction, 2.0F), 0);
    }

    void survivesEmptyAndContradictoryRows()
    {
        for (const bool sparse : {false, true}) {
            const Dataset data = datasetOf(rowsOf({{0, 0}, {0, 0}, {1, 1}, {1, 1}}), sparse);
            verifyProper(fitAndScore(data, {{0, 1}, {0, 1}, 2}), 2);
            verifyProper(fitAndScore(data, {{0, 1, 2, 3}, {0, 1, 2, 0}, 3}), 3);
        }
    }

    void confidenceMatchesAccuracy()
    {
        const Blobs blobs(4000, 2, 1.5);
        const Scores scores = fitAndScore(datasetOf(blobs.rows), blobs.examples(600));
        double excess = 0;
        for (ItemId item = 600; item < 4000; ++item)
            excess +=
                scores.confidence[item] - (int(scores.prediction[item]) == blobs.classOf(item) ? 1.0 : 0.0);
        PLATEAU_NEAR(excess / 3400, 0, 0.04);
    }

    void canBeCancelled()
    {
        const Blobs blobs(20, 2);
        std::stop_source source; // NOLINT(misc-const-correctness): request_stop() is not const everywhere.
        source.request_stop();
        QVERIFY_THROWS_EXCEPTION(
            Cancelled, fitAndScore(datasetOf(blobs.rows), blobs.examples(20), {source.get_token()}));
    }
};

const Suite<ModelContractTest> modelContractTest;

} // namespace plateau::test

#include "ModelContractTest.moc"
