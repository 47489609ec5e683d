#include "core/loop/Registry.h"
#include "core/loop/RunRound.h"
#include "core/samplers/Exploration.h"
#include "tests/support/Suite.h"
#include "tests/support/Synthetic.h"

#include <set>

namespace plateau::test {

class SamplersTest : public QObject
{
    Q_OBJECT

    static std::vector<ItemId> ranking(const Dataset& data, const Settings& settings,
                                       const Examples& examples, const std::vector<ItemId>& pool,
                                       std::size_t count, Purpose purpose = Purpose::Simulation)
    {
        std::vector<ItemId> items;
        for (const Question& question : runRound({.data = data,
                                                  .settings = settings,
                                                  .examples = examples,
                                                  .pool = pool,
                                                  .rankCount = count,
                                                  .purpose = purpose})
                                            .ranking)
            items.push_back(question.item);
        return items;
    }

    /// Items 0 and 1 put the boundary at x = 0; y only adds length.
    static std::vector<ItemId> rankingOnALine(const std::string& model, const std::string& sampler)
    {
        const Dataset data =
            datasetOf(rowsOf({{-1, 0}, {1, 0}, {9, 0}, {0.1F, 0}, {-0.5F, 20}, {0.3F, 3}, {-6, 0}}));
        return ranking(data, {.model = model, .sampler = sampler, .c = 1}, {{0, 1}, {0, 1}, 2},
                       itemsBetween(2, 7), 5, Purpose::Paper);
    }

    /// Item i lies in the tight cloud i % 3.
    static Dataset clouds() { return datasetOf(Blobs(90, 3, 30).rows); }

private slots:
    void uncertaintyAsksNearestTheBoundary()
    {
        for (const char* model : {"lr", "svm"})
            QCOMPARE(rankingOnALine(model, "us"), (std::vector<ItemId>{3, 5, 4, 6, 2}));
    }

    void modelChangePrefersLongRowsNearTheBoundary()
    {
        // Outside the margin nothing changes the SVM, so the gap decides.
        QCOMPARE(rankingOnALine("svm", "emc"), (std::vector<ItemId>{4, 5, 3, 6, 2}));
        // The slope solves w = 2 / (1 + e^w), so w = 0.675 and the changes are 9.7, 1.5, 0.20, 0.050, 0.041.
        QCOMPARE(rankingOnALine("lr", "emc"), (std::vector<ItemId>{4, 5, 6, 3, 2}));
    }

    void committeeAsksWhereVotesSplitThenByGap()
    {
        const Dataset data = clouds();
        const Scores scores{.gap = {0, 0.1F, 0.8F, 0.9F, 0.4F}};
        const std::vector<float> votes{1, 0, 0.6F, 0.9F, 0.6F};
        QCOMPARE(samplerNamed("qbc").create()->rank({data, itemsBetween(1, 5), scores, 1, votes}, 4),
                 (std::vector<ItemId>{3, 4, 2, 1}));
    }

    void quireAsksForTheUncertainAndUnfamiliar()
    {
        // v / (1 + |μ|)² = (1 + (x² + 1)/3 + y²) / (1 + 2|x|/3)²: 0.58, 1.17, 226, 7.2 and 0.53 for items 2
        // to 6.
        QCOMPARE(rankingOnALine("lr", "quire"), (std::vector<ItemId>{4, 5, 3, 2, 6}));
    }

    void diversePassesOverNearCopies()
    {
        // After item 0, the squared distances are 0.01, 25 and 27; discounted by rank, 25/1.2 beats 27/1.3.
        const Dataset data = datasetOf(rowsOf({{0}, {0.1F}, {5}, {5.2F}}));
        const Scores scores{.gap = {0.1F, 0.2F, 0.3F, 0.4F}};
        QCOMPARE(samplerNamed("diverse").create()->rank({data, itemsBetween(0, 4), scores}, 4),
                 (std::vector<ItemId>{0, 2, 3, 1}));
    }

    void randomFavoursNoItem()
    {
        const Blobs blobs(14, 2);
        const Dataset data = datasetOf(blobs.rows);
        std::vector<int> firsts(14);
        for (std::uint64_t seed = 1; seed <= 400; ++seed)
            ++firsts[ranking(data, {.sampler = "random", .seed = seed}, blobs.examples(10),
                             itemsBetween(10, 14), 1)
                         .at(0)];
        for (ItemId item = 10; item < 14; ++item)
            PLATEAU_NEAR(firsts[item], 100, 35);
    }

    void everySamplerRanksDistinctPoolItemsRepeatably()
    {
        const Blobs blobs(80, 3, 2);
        const std::vector<ItemId> pool = itemsBetween(30, 70);
        for (const SamplerEntry& sampler : samplerEntries()) {
            for (const ModelEntry& model : modelEntries()) {
                if (!model.method.fits(Task::Classify) || !sampler.method.fits(Task::Classify))
                    continue;
                const Settings settings{.model = std::string(model.method.name),
                                        .sampler = std::string(sampler.method.name)};
                for (const bool sparse : {false, true}) {
                    const Dataset data = datasetOf(blobs.rows, sparse);
                    // No label, one class, a class missing, and all classes.
                    for (const ItemId labels : {0, 1, 2, 15}) {
                        const Examples examples = blobs.examples(labels);
                        QVERIFY(ranking(data, settings, examples, {}, 5).empty());
                        for (const std::size_t count : {0U, 1U, 7U, 100U}) {
                            const auto items = ranking(data, settings, examples, pool, count);
                            const std::set<ItemId> distinct(items.begin(), items.end());
                            QCOMPARE(items.size(), std::min(count, pool.size()));
                            QCOMPARE(distinct.size(), items.size());
                            QVERIFY(std::ranges::includes(pool, distinct));
                            QCOMPARE(ranking(data, settings, examples, pool, count), items);
                        }
                    }
                }
            }
        }
    }

    void explorationVisitsEveryCloudFirst()
    {
        for (std::uint64_t seed = 1; seed <= 5; ++seed) {
            std::set<int> visited;
            for (const ItemId item : explore(clouds(), itemsBetween(0, 90), {}, 3, seed))
                visited.insert(item % 3);
            QCOMPARE(visited.size(), 3U);
        }
    }

    void explorationFindsTheCloudWithNoLabel()
    {
        QCOMPARE(explore(clouds(), itemsBetween(2, 90), itemsBetween(0, 2), 1, 1).at(0) % 3, 2);
    }

    void explorationDoesNotBeginWithAnEmptyRow()
    {
        const Dataset data = datasetOf(rowsOf({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}), true);
        QVERIFY(explore(data, itemsBetween(0, 4), {}, 1, 1).at(0) != 0);
    }
};

const Suite<SamplersTest> samplersTest;

} // namespace plateau::test

#include "SamplersTest.moc"
