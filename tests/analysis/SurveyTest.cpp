#include "core/analysis/Survey.h"
#include "core/base/Parallel.h"
#include "core/base/RandomSample.h"
#include "core/loop/RunRound.h"
#include "core/models/linear/LogisticRegression.h"
#include "core/samplers/DiverseSampler.h"
#include "tests/support/Suite.h"
#include "tests/support/Synthetic.h"

#include <numeric>

namespace plateau::test {

class SurveyTest : public QObject
{
    Q_OBJECT

private slots:
    void itSumsUpThePoolAlone()
    {
        for (const int classes : {2, 3}) {
            Blobs blobs(3001, classes, 2);
            blobs.rows.bottomRows(1000) = blobs.rows.topRows(1000).eval();
            const Dataset data = datasetOf(blobs.rows);
            const auto model = LogisticRegression::fit({.data = data, .examples = blobs.examples(50)});
            const Scores scores = model->score(data);
            for (const std::size_t size : {1, 700, 2990, 3001}) {
                std::vector<ItemId> pool = Random(size).sample(itemsBetween(0, 3001), size);
                std::ranges::sort(pool);
                const Survey survey = surveyPool(*model, data, pool, {.doubtful = 25});
                const Scores part = scores.subset(pool);
                const auto mean = [&](const std::vector<float>& values) {
                    return std::accumulate(values.begin(), values.end(), 0.0) / double(size);
                };
                QVERIFY(!survey.constant && !survey.scores);
                QCOMPARE(survey.maxChange, std::ranges::max(part.change));
                QCOMPARE(survey.maxEntropy, std::ranges::max(part.entropy));
                QCOMPARE(survey.minMargin, std::ranges::min(part.margin));
                PLATEAU_NEAR(survey.meanEntropy, mean(part.entropy), 1e-6);
                PLATEAU_NEAR(survey.meanError, 1 - mean(part.confidence), 1e-6);
                std::ranges::stable_sort(pool, {}, [&](ItemId item) { return scores.gap[item]; });
                pool.resize(std::min<std::size_t>(size, 25));
                std::ranges::sort(pool);
                QCOMPARE(survey.doubtful, pool);
            }
        }
    }

    void oneRowOfAnotherClassEndsConstancy()
    {
        const LogisticRegression model(rowsOf({{1, 0}}).transpose().cast<double>());
        DenseRows rows = DenseRows::Ones(2000, 1);
        QVERIFY(surveyPool(model, Dataset(rows), {}, {}).constant);
        rows(1999, 0) = -1;
        QVERIFY(!surveyPool(model, Dataset(rows), {}, {}).constant);
    }

    void aLargePoolIsRankedAsIfAllScoresWereKept()
    {
        const Blobs blobs(200'000, 2, 2);
        const Dataset data = datasetOf(blobs.rows);
        const Settings settings{.model = "lr", .sampler = "diverse", .rules = {"sp"}};
        const RoundRequest request{.data = data,
                                   .settings = settings,
                                   .examples = blobs.examples(40),
                                   .pool = itemsBetween(40, 200'000),
                                   .purpose = Purpose::Simulation};
        const Round round = runRound(request);
        QCOMPARE(round.summary.nextItems,
                 DiverseSampler().rank({data, request.pool, round.model->score(data)}, 200));
    }

    void aRoundIsTheSameOnOneThread()
    {
        const Blobs blobs(400'000, 2, 2);
        const Dataset data = datasetOf(blobs.rows);
        const Settings settings;
        const RoundRequest request{.data = data,
                                   .settings = settings,
                                   .examples = blobs.examples(30),
                                   .pool = itemsBetween(30, 400'000)};
        RoundSummary alone;
        // Inside a parallelFor, all work stays on the calling thread.
        parallelFor(2, [&](std::size_t task) {
            if (task == 0)
                alone = runRound(request).summary;
        });
        QVERIFY(runRound(request).summary == alone);
    }

    void aSampleOfALongListIsTheUsualDraw()
    {
        const std::vector<ItemId> items = itemsBetween(5, 40'005);
        QCOMPARE(sampleItems(Random(3), items, 390), Random(3).sample(items, 390));
    }
};

const Suite<SurveyTest> surveyTest;

} // namespace plateau::test

#include "SurveyTest.moc"
