#include "core/features/Smoothing.h"
#include "core/analysis/OutputChange.h"
#include "core/analysis/SmoothingTrial.h"
#include "core/learner/ActiveLearner.h"
#include "core/models/linear/LogisticRegression.h"
#include "core/samplers/UnseenKinds.h"
#include "tests/support/Suite.h"
#include "tests/support/Synthetic.h"

#include <algorithm>

namespace plateau::test {

/// What a round learns from the items that have no label.
class SmoothingTest : public QObject
{
    Q_OBJECT

    /// Wide rows of length about 1. Item i is of the topic i % 4, which lies along that axis.
    static DenseRows topics(ItemId count, double distance)
    {
        Random random(5);
        DenseRows rows(count, 300);
        for (ItemId item = 0; item < count; ++item) {
            for (int axis = 0; axis < rows.cols(); ++axis)
                rows(item, axis) = float(random.normal() + (axis == item % 4 ? distance : 0)) / 18;
        }
        return rows;
    }

    static Examples examplesOf(ItemId count, std::size_t classes, const std::function<int(ItemId)>& truth)
    {
        Examples examples{.classCount = classes};
        for (ItemId item = 0; item < count; ++item)
            examples.add(item, truth(item));
        return examples;
    }

    static int topicOf(ItemId item) { return item % 4; }

    /// @return whether the stop came within `most` answers.
    static bool answerUntilStop(ActiveLearner& learner, const std::function<int(ItemId)>& truth, int most)
    {
        while (!learner.advice().advisesStop() && most-- > 0) {
            const ItemId item = learner.ask(1).front();
            learner.tell(item, Label(truth(item)));
        }
        return learner.advice().advisesStop();
    }

private slots:
    void foldedWeightsGiveTheSameOutputs()
    {
        for (const bool isSparse : {false, true}) {
            const DenseRows rows = topics(120, 4);
            const Dataset data = datasetOf(rows, isSparse);
            const Smoothing smoothing(data, {});
            Matrix weights(300 + Smoothing::width + 1, 2);
            Random random(1);
            std::generate_n(weights.data(), weights.size(), [&] { return random.normal(); });

            Matrix wide(120, weights.rows());
            wide << rows.cast<double>(), smoothing.apply(data).cast<double>(), Vector::Ones(120);
            Matrix plain(120, 301);
            plain << rows.cast<double>(), Vector::Ones(120);
            const Matrix outputs = wide.lazyProduct(weights);
            const Matrix folded = smoothing.fold(weights);
            QCOMPARE_LT((Matrix(plain.lazyProduct(folded)) - outputs).cwiseAbs().maxCoeff(), 1e-4);
            QCOMPARE_LT((Matrix(wide.lazyProduct(smoothing.unfold(folded))) - outputs).cwiseAbs().maxCoeff(),
                        1e-4);
            QVERIFY(Smoothing(smoothing.map()).apply(data) == smoothing.apply(data));
        }
    }

    void itSavesLabelsWhereClassesAreTopics()
    {
        const Dataset data(topics(600, 4));
        const Smoothing smoothing(data, {});
        const Examples examples = examplesOf(12, 4, topicOf);
        const auto errorsWith = [&](const Smoothing* used) {
            const Scores scores =
                LogisticRegression::fit({.data = data, .examples = examples, .c = 20, .smoothing = used})
                    ->score(data);
            return std::ranges::count_if(itemsBetween(0, 600), [&](ItemId item) {
                return int(scores.prediction[item]) != topicOf(item);
            });
        };
        // Two topics lie 4√2 apart, so even the true centres would miss 3 Φ(−2.83) of the items, or 4 in 600.
        QCOMPARE_GT(errorsWith(nullptr), 90);
        QCOMPARE_LT(errorsWith(&smoothing), 30);
        const SmoothingTrial trial = trySmoothing(smoothing, data, examplesOf(60, 4, topicOf));
        QVERIFY(trial.helps && trial.beatsChance);
    }

    void theLabelsSwitchItOffWhereTheClassIsAQuietDirection()
    {
        // Forty loud axes say nothing of the class, and decide who is whose neighbour.
        Random random(2);
        DenseRows rows = DenseRows::Zero(400, 300);
        for (ItemId item = 0; item < 400; ++item) {
            for (int axis = 0; axis < 40; ++axis)
                rows(item, axis) = float(random.normal()) / 6;
            rows(item, 40) = item % 2 == 0 ? 0.12F : -0.12F;
        }
        const Dataset data(rows);
        const SmoothingTrial trial =
            trySmoothing(Smoothing(data, {}), data, examplesOf(250, 2, [](ItemId item) { return item % 2; }));
        QVERIFY(!trial.helps && trial.beatsChance);
    }

    void anUnseenKindIsAGroupFarFromEveryLabel()
    {
        // Of 0 to 15 and 100 to 103, only the last four are nearer to each other than to a label.
        DenseRows rows(20, 1);
        for (int row = 0; row < 20; ++row)
            rows(row, 0) = float(row < 16 ? row : row + 84);
        const std::vector<UnseenKind> kinds = unseenKinds(Dataset(rows), Dataset(rowsOf({{2}, {7}, {13}})));
        QCOMPARE(kinds.size(), 1U);
        QCOMPARE_GE(kinds.front().centre, 16);
        QCOMPARE(kinds.front().share, 0.2);
        QVERIFY(unseenKinds(Dataset(rows), Dataset(rowsOf({{2}, {7}, {13}, {101}}))).empty());
    }

    void aSmallFarKindIsFoundBeforeTheStop()
    {
        // One item in forty lies deep on the side of class 0, where the model is sure, and has class 1.
        const auto isOdd = [](ItemId item) { return item % 40 == 0; };
        DenseRows rows = topics(1000, 10);
        for (ItemId item = 0; item < 1000; item += 40)
            rows(item, 9) += 1.5F;
        for (std::uint64_t seed = 1; seed <= 3; ++seed) {
            // Check items might come upon it by luck.
            ActiveLearner learner(Dataset(rows), 2, {.checks = 0, .seed = seed});
            QVERIFY(answerUntilStop(learner, [&](ItemId item) { return isOdd(item) ? 1 : item % 2; }, 150));
            const std::vector<std::optional<Label>> labels = learner.finalLabels();
            for (ItemId item = 0; item < 1000; item += 40)
                QCOMPARE(labels[item], Label(1));
        }
    }

    void shuffledLabelsNeverStop()
    {
        for (std::uint64_t seed = 1; seed <= 2; ++seed) {
            ActiveLearner learner(Dataset(topics(400, 6)), 2, {.batch = 10, .seed = seed});
            QVERIFY(!answerUntilStop(
                learner, [&](ItemId item) { return int(Random(seed, item).below(2)); }, 300));
        }
    }

    void aSetOfClassesIsNotStableBeforeTheyAreLearned()
    {
        const Blobs blobs(200, 4, 12);
        ActiveLearner learner(Dataset(blobs.rows), 4, defaultSettings(Task::MultiLabel));
        const auto stabilityAfter = [&](int answers) {
            while (answers-- > 0) {
                const ItemId item = learner.ask(1).front();
                learner.tellSet(item, {blobs.classOf(item)});
            }
            return learner.history().back().stability;
        };
        PLATEAU_NEAR(stabilityAfter(11), 0.5, 1e-9);
        QCOMPARE_LT(stabilityAfter(120), outputChangeThreshold);
    }

    void theOutputChangeHasKnownValues()
    {
        const Eigen::VectorXf two = outputChanges(rowsOf({{0.5F, 0.5F}, {0.9F, 0.1F}, {1, 0}}));
        PLATEAU_NEAR(two[0], 0.5, 1e-6);
        PLATEAU_NEAR(two[1], 0.18, 1e-6);
        PLATEAU_NEAR(two[2], 0, 1e-6);
        PLATEAU_NEAR(outputChanges(DenseRows::Constant(1, 3, 1.0F / 3))[0], 0.57735, 1e-5);
        // The ten largest of 1 to 20 are 11 to 20.
        PLATEAU_NEAR(stabilityOf(Eigen::VectorXf::LinSpaced(20, 1, 20)), 15.5, 1e-6);
    }
};

const Suite<SmoothingTest> smoothingTest;

} // namespace plateau::test

#include "SmoothingTest.moc"
