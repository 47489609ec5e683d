#include "core/models/kernel/GaussianProcess.h"
#include "core/data/Metrics.h"
#include "core/loop/History.h"
#include "core/loop/Replay.h"
#include "core/models/kernel/Cholesky.h"
#include "tests/support/Suite.h"
#include "tests/support/Synthetic.h"

#include <Eigen/Cholesky>

namespace plateau::test {

class GaussianProcessTest : public QObject
{
    Q_OBJECT

    static std::vector<RoundSummary> labelAll(const Dataset& data,
                                              const std::function<double(ItemId)>& answer)
    {
        const Settings settings = defaultSettings(Task::Regress);
        std::vector<RoundSummary> rounds;
        const auto observe = [&](std::span<const RoundSummary> history) {
            rounds.push_back(history.back());
            return true;
        };
        replay({.data = data,
                .settings = settings,
                .pool = itemsBetween(0, data.rows()),
                .checkRows = &data,
                .rankCount = 5},
               answer, observe, {});
        return rounds;
    }

private slots:
    void knownValuesAndTheUpdate()
    {
        const Dataset data = datasetOf(rowsOf({{0}, {1}, {2}}));
        const Covariance covariance{1, 0.1, Vector::Ones(1)};
        const GaussianProcess before(data, {{0, 1}, {0, 1}}, covariance, {});
        const Scores scores = before.score(data);
        PLATEAU_NEAR(scores.prediction[2], 0.694792, 1e-5);
        PLATEAU_NEAR(-scores.gap[2], 0.613784, 1e-5);
        PLATEAU_NEAR(scores.change[2], 1.090433, 1e-5);

        const Examples more{{0, 1, 2}, {0, 1, 0.3}};
        const Vector expected{{-0.864086, 1.690514, -0.553097}};
        const GaussianProcess refitted(data, more, covariance, {});
        QVERIFY(refitted.alpha().isApprox(expected, 1e-5));
        QVERIFY(GaussianProcess(data, more, covariance, {}, &before).alpha().isApprox(expected, 1e-5));

        // The change is linear in |y − μ|, whose mean is √(2v/π).
        Vector moved = refitted.alpha();
        moved.head(2) -= before.alpha();
        PLATEAU_NEAR(moved.norm() / (0.694792 - 0.3) * std::sqrt(2 * 0.613784 / std::numbers::pi),
                     scores.change[2], 1e-4);
    }

    void theInverseFactorMatchesEigensAtEverySize()
    {
        for (const Eigen::Index size : {1, 48, 49, 131}) {
            const Dataset rows = datasetOf(Blobs(size, 2).rows);
            const Matrix matrix =
                Covariance{1, 0, Vector::Ones(1)}.between(rows, rows) + Matrix::Identity(size, size) / 10;
            const Matrix expected =
                Eigen::MatrixXd(matrix).llt().matrixL().solve(Eigen::MatrixXd::Identity(size, size));
            const Matrix inverse = inverseCholesky(matrix);
            QVERIFY(inverse.isApprox(expected, 1e-9));
            QVERIFY(lowerTimes(inverse, matrix).isApprox(expected * matrix, 1e-9));
            QVERIFY(lowerTransposeTimes(inverse, matrix).isApprox(expected.transpose() * matrix, 1e-9));
        }
    }

    void aHeldOutOutputIsThatOfAFitWithoutTheLabel()
    {
        const Dataset data = datasetOf(rowsOf({{0}, {1}, {2}}));
        const GaussianProcess whole(data, {{0, 1, 2}, {0, 1, 0.3}}, {1, 0.1, Vector::Ones(1)}, {});
        PLATEAU_NEAR((*whole.heldOutOutputs())(2, 0), 0.694792, 1e-5);
    }

    void theEvidenceGradientMatchesFiniteDifferences()
    {
        const Dataset rows = datasetOf(Blobs(15, 2).rows);
        const Vector targets = Vector::LinSpaced(15, -1, 1);
        for (const Vector& at : {Vector{{0.2, -1.0, 0.5}}, Vector{{0.2, -1.0, 0.5, 0.1, 0.9}}}) {
            Vector gradient;
            const auto value = [&](const Vector& point) {
                return Covariance::fromLogarithms(point).evidence(rows, targets, gradient);
            };
            for (Eigen::Index axis = 0; axis < at.size(); ++axis) {
                const Vector step = 1e-5 * Vector::Unit(at.size(), axis);
                const double slope = (value(at + step) - value(at - step)) / 2e-5;
                value(at);
                PLATEAU_NEAR(gradient[axis], slope, 1e-5);
            }
        }
    }

    void aSmoothFunctionIsLearnedAndTheAdviceComes()
    {
        const DenseRows rows = Blobs(200, 1, 0).rows;
        Random noise(3);
        const auto rounds = labelAll(datasetOf(rows), [&](ItemId item) {
            return 500 + 100 * std::sin(rows(item, 0)) + 10 * noise.normal();
        });
        PLATEAU_NEAR(*rounds.back().error, 10, 2);
        PLATEAU_NEAR(rounds.back().checkPredictions[0], 500 + 100 * std::sin(rows(0, 0)), 8);
        QVERIFY(advise(rounds, defaultSettings(Task::Regress)).stopAt.value_or(200) < 150);
    }

    void equalRowsAndEqualTargetsDoNoHarm()
    {
        const Dataset data = datasetOf(rowsOf({{1, 2}, {3, 1}}).replicate(30, 1));
        const auto constant = labelAll(data, [](ItemId) { return 7.0; });
        QCOMPARE(constant.back().checkPredictions[5], 7.0F);
        QVERIFY(!advise(constant, defaultSettings(Task::Regress)).advisesStop());
        PLATEAU_NEAR(labelAll(data, [](ItemId item) { return item % 2; }).back().checkPredictions[5], 1,
                     0.01);
    }

    void theIntervalOfTheError()
    {
        const Interval error = rootMeanSquare(std::vector(50, 9.0));
        PLATEAU_NEAR(error.value, 3, 1e-9);
        PLATEAU_NEAR(error.high, 3 * std::exp(0.196), 1e-9);
    }
};

const Suite<GaussianProcessTest> gaussianProcessTest;

} // namespace plateau::test

#include "GaussianProcessTest.moc"
