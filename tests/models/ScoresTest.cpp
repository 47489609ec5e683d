#include "core/models/linear/LinearSvm.h"
#include "core/models/linear/LogisticRegression.h"
#include "tests/support/Suite.h"
#include "tests/support/Synthetic.h"

namespace plateau::test {

class ScoresTest : public QObject
{
    Q_OBJECT

private slots:
    void logisticScoresOfTwoClasses()
    {
        // p = 3/4 and 1/4 on rows of length 5 and 1.
        const double ln3 = std::log(3.0);
        const LogisticRegression model(Matrix({{0.0}, {ln3 / 2}, {-ln3}}));
        for (const bool sparse : {false, true}) {
            const Scores scores = model.score(datasetOf(rowsOf({{3, 4}, {1, 0}}), sparse));
            QCOMPARE(scores.prediction, (std::vector<float>{1, 0}));
            PLATEAU_NEAR(scores.change[0], 1.875, 1e-5);
            PLATEAU_NEAR(scores.change[1], 0.375, 1e-5);
            for (const std::size_t row : {0U, 1U}) {
                PLATEAU_NEAR(scores.confidence[row], 0.75, 1e-5);
                PLATEAU_NEAR(scores.gap[row], 0.5, 1e-5);
                PLATEAU_NEAR(scores.entropy[row], 0.562335, 1e-5);
            }
        }
    }

    void logisticScoresOfThreeClasses()
    {
        // p = (0.2, 0.5, 0.3) lies at squared distances 0.98, 0.38 and 0.78 from the corners.
        const LogisticRegression model(
            Matrix({{0, 0, 0}, {0, 0, 0}, {std::log(2.0), std::log(5.0), std::log(3.0)}}));
        const Scores scores = model.score(datasetOf(rowsOf({{3, 4}})));
        QCOMPARE(scores.prediction[0], 1.0F);
        PLATEAU_NEAR(scores.confidence[0], 0.5, 1e-5);
        PLATEAU_NEAR(scores.gap[0], 0.2, 1e-5);
        PLATEAU_NEAR(scores.entropy[0], 1.029653, 1e-5);
        PLATEAU_NEAR(scores.change[0], 5 * (0.2 * 0.7 + 0.5 * std::sqrt(0.19) + 0.3 * std::sqrt(0.39)), 1e-5);
    }

    void svmChangesOnlyInsideTheMargin()
    {
        const LinearSvm model(Matrix({{0.25}, {0.0}, {0.0}}), {Platt{2, 0}});
        const Scores scores = model.score(datasetOf(rowsOf({{3, 4}, {-2, 0}, {4, 3}, {-8, 0}})));
        QCOMPARE(scores.change, (std::vector<float>{5, 2, 0, 0}));
        QCOMPARE(scores.prediction, (std::vector<float>{1, 0, 1, 0}));
        PLATEAU_NEAR(scores.confidence[1], 0.731059, 1e-5);
    }

    void svmCountsTheMarginOfAnyClass()
    {
        const LinearSvm model(Matrix({{1, 0, 0}, {0, 1, 0}, {0, -4.5, -2}}), std::vector<Platt>(3));
        const Scores scores = model.score(datasetOf(rowsOf({{3, 4}, {3, 0}})));
        QCOMPARE(scores.change, (std::vector<float>{5, 0}));
        QCOMPARE(scores.gap, (std::vector<float>{3.5, 5}));
    }

    void plattMatchesScikitLearn()
    {
        // sklearn.calibration's sigmoid, whose signs are the opposite.
        const Platt platt = Platt::fit(std::vector{-2.0, -1.0, -0.5, 0.2, -0.1, 0.8, 1.5},
                                       std::vector<double>{-1, -1, -1, -1, 1, 1, 1});
        PLATEAU_NEAR(platt.slope, 1.0493, 1e-3);
        PLATEAU_NEAR(platt.offset, -0.1656, 1e-3);
    }

    void plattNeverRunsBackwards()
    {
        const std::vector<double> signs{-1, -1, 1, 1};
        for (const std::vector<double>& scores :
             {std::vector<double>{2, 1, -1, -2}, {0, 0, 0, 0}, {1, 1, 1, 1}}) {
            const Platt platt = Platt::fit(scores, signs);
            QVERIFY(platt(1) > platt(-1));
        }
    }
};

const Suite<ScoresTest> scoresTest;

} // namespace plateau::test

#include "ScoresTest.moc"
