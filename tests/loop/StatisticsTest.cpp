#include "core/loop/Replay.h"
#include "core/loop/RoundSteps.h"
#include "core/models/Model.h"
#include "tests/support/Suite.h"
#include "tests/support/Synthetic.h"

namespace plateau::test {

/// A round that only lends out the steps that all rounds share.
struct SharedSteps final : RoundSteps
{
    explicit SharedSteps(const RoundRequest& request)
        : RoundSteps(request, {})
    {
    }
    using RoundSteps::describeProbes;
    using RoundSteps::describeSelection;
    [[nodiscard]] const RoundSummary& summary() const { return m_summary; }

    [[nodiscard]] bool canFit() const override { return false; }
    void fit() override {}
    void score() override {}
    [[nodiscard]] std::vector<Question> choose() override { return {}; }
    void judge() override {}
};

class StatisticsTest : public QObject
{
    Q_OBJECT

    const Blobs m_blobs{170, 2};
    const Dataset m_data = datasetOf(m_blobs.rows);
    const Settings m_settings{.rules = {"sp"}};

    /// The labels at each checkpoint of a run from 2 labels to 170, one at a time.
    [[nodiscard]] std::vector<std::size_t> checkpointsFor(Purpose purpose) const
    {
        std::vector<std::size_t> labels;
        replay(
            {.data = m_data,
             .settings = m_settings,
             .examples = m_blobs.examples(2),
             .pool = itemsBetween(2, 170),
             .rankCount = 1,
             .purpose = purpose},
            [&](ItemId item) { return m_blobs.classOf(item); },
            [&](std::span<const RoundSummary> history) {
                if (history.back().checkpoint)
                    labels.push_back(history.back().labels);
                return true;
            },
            {});
        return labels;
    }

private slots:
    void selectionIsJudgedByTheModelThatMadeIt()
    {
        const std::vector<RoundSummary> history{{.labels = 1,
                                                 .nextItems = {5, 6, 7},
                                                 .nextPredictions = {1, 1, 0},
                                                 .nextConfidence = {0.5F, 0.6F, 0.7F}}};
        const RoundRequest request{.data = m_data,
                                   .settings = m_settings,
                                   .examples = {{6, 7, 9, 5}, {1, 0, 1, 0}, 2},
                                   .history = history};
        SharedSteps steps(request);
        steps.describeSelection({}, {});
        const RoundSummary& summary = steps.summary();
        QCOMPARE(summary.selectedConfidence, (std::vector{0.7F, 0.5F}));
        QCOMPARE(summary.selectedRight, 1U);
    }

    void probesGiveKappaAndTheChangesInThePool()
    {
        // 40 items are positive for both models, 2 for the old one only, 3 for the new one only.
        Scores before;
        before.resize(100);
        Scores after = before;
        std::fill_n(before.prediction.begin(), 42, 1.0F);
        std::fill_n(after.prediction.begin(), 40, 1.0F);
        std::fill_n(after.prediction.begin() + 42, 3, 1.0F);
        const Dataset data(DenseRows(DenseRows::Zero(100, 1)));
        RoundRequest request{.data = data,
                             .settings = m_settings,
                             .examples = {.classCount = 2},
                             .pool = itemsBetween(41, 100)};
        SharedSteps earlier(request);
        earlier.describeProbes(before);
        RoundSummary first = earlier.summary();
        first.fitted = first.checkpoint = true;
        request.examples.add(0, 1);
        request.history = {&first, 1};
        SharedSteps later(request);
        later.describeProbes(after);
        const RoundSummary& second = later.summary();
        QVERIFY(!first.kappa && !first.changed);
        PLATEAU_NEAR(second.kappa.value_or(0), 0.897709, 1e-6);
        QCOMPARE(second.changed, 4);
    }

    void theTrackRecordCountsEachAskedItemOnce()
    {
        // Items 0 and 1 were right with claims of 0.4 and 0.3; item 2 was wrong, but nothing was claimed.
        const std::vector<RoundSummary> history{
            {.nextItems = {0, 1}, .nextPredictions = {0, 1}, .nextConfidence = {0.9F, 0.9F}},
            {.nextItems = {1, 2, 9}, .nextPredictions = {1, 1, 0}, .nextConfidence = {0.8F, 0.5F, 1}}};
        const TrackRecord record = trackRecord({.data = m_data,
                                                .settings = m_settings,
                                                .examples = {{0, 1, 2, 3}, {0, 1, 0, 1}, 2},
                                                .history = history});
        QCOMPARE(record.items, 3U);
        PLATEAU_NEAR(record.skill, 0.35 / 0.25, 1e-6);
    }

    void batchesOfOneDoNotCrowdTheCheckpoints()
    {
        // Ten labels or a tenth apart, and at the end.
        QCOMPARE(checkpointsFor(Purpose::Simulation),
                 (std::vector<std::size_t>{2, 12, 22, 32, 42, 52, 62, 72, 82, 92, 102, 112, 123, 135, 148,
                                           162, 170}));
        QCOMPARE(checkpointsFor(Purpose::Paper).size(), 169U);
    }
};

const Suite<StatisticsTest> statisticsTest;

} // namespace plateau::test

#include "StatisticsTest.moc"
