#include "core/loop/Registry.h"
#include "core/loop/RunRound.h"
#include "tests/support/Suite.h"
#include "tests/support/Synthetic.h"

namespace plateau::test {

/// What every row of modelEntries() that predicts numbers must do.
class NumberModelContractTest : public QObject
{
    Q_OBJECT

    static Settings settings()
    {
        QFETCH_GLOBAL(const int, model);
        Settings chosen = defaultSettings(Task::Regress);
        chosen.model = modelEntries()[model].method.name;
        return chosen;
    }

    static std::shared_ptr<const Model> fit(const Dataset& data, const Examples& examples,
                                            const Progress& progress = {})
    {
        return fitterOf(settings())(
            {.data = data, .examples = examples, .c = cOf(settings(), data, 0), .progress = progress});
    }

    /// The first `count` rows, labeled 10 + 2x − y with a noise of deviation ½.
    static Examples plane(const DenseRows& rows, ItemId count)
    {
        Random random(7);
        Examples examples;
        for (ItemId item = 0; item < count; ++item)
            examples.add(item, 10 + 2 * rows(item, 0) - rows(item, 1) + random.normal() / 2);
        return examples;
    }

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<int>("model");
        for (int index = 0; index < int(modelEntries().size()); ++index) {
            if (const Method& method = modelEntries()[index].method; method.fits(Task::Regress))
                QTest::newRow(std::string(method.name).c_str()) << index;
        }
    }

    void learnsInBothFormsAndKnowsItsError()
    {
        const Blobs blobs(700, 1, 0);
        const Examples truth = plane(blobs.rows, 700);
        for (const bool sparse : {false, true}) {
            const Dataset data = datasetOf(blobs.rows, sparse);
            const auto model = fit(data, plane(blobs.rows, 100));
            const Scores scores = model->score(data);
            double squares = 0;
            double covered = 0;
            for (ItemId item = 100; item < 700; ++item) {
                const double error = scores.prediction[item] - truth.targets[item];
                squares += error * error;
                covered += std::abs(error) < 1.96 * scores.confidence[item] ? 1 : 0;
            }
            PLATEAU_NEAR(std::sqrt(squares / 600), 0.5, 0.15);
            PLATEAU_NEAR(covered / 600, 0.95, 0.06);
            PLATEAU_NEAR(model->outputs(data, 300, 1)(0, 0), scores.prediction[300], 1e-3);
            QVERIFY(!model->describe().empty());
        }
    }

    void survivesEmptyAndContradictoryRows()
    {
        const Dataset data = datasetOf(rowsOf({{0, 0}, {0, 0}, {1, 1}, {1, 1}}));
        for (const Examples& examples : {Examples{{0, 1, 2}, {1, 3, 2}}, Examples{{0, 1, 2}, {2, 2, 2}}}) {
            const Scores scores = fit(data, examples)->score(data);
            for (ItemId item = 0; item < 4; ++item) {
                PLATEAU_NEAR(scores.prediction[item], 2, 1);
                QVERIFY(std::isfinite(scores.confidence[item]) && std::isfinite(scores.change[item]));
            }
        }
    }

    void givesRepeatableRoundsForItsOwnTaskAlone()
    {
        const Blobs blobs(60, 1, 0);
        const Dataset data = datasetOf(blobs.rows);
        Settings chosen = settings();
        const RoundRequest request{data, chosen, plane(blobs.rows, 20), itemsBetween(20, 60)};
        QVERIFY(runRound(request).summary == runRound(request).summary);
        chosen.task = Task::Classify;
        if (!modelNamed(chosen.model).method.fits(Task::Classify))
            QVERIFY_THROWS_EXCEPTION(Error, (void)runRound({data, chosen, {{0, 1}, {0, 1}, 2}}));
    }

    void canBeCancelled()
    {
        const Blobs blobs(20, 1);
        std::stop_source source; // NOLINT(misc-const-correctness): request_stop() is not const everywhere.
        source.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled,
                                 fit(datasetOf(blobs.rows), plane(blobs.rows, 20), {source.get_token()}));
    }
};

const Suite<NumberModelContractTest> numberModelContractTest;

} // namespace plateau::test

#include "NumberModelContractTest.moc"
