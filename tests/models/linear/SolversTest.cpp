#include "core/models/linear/Curvature.h"
#include "core/models/linear/LinearSvm.h"
#include "core/models/linear/LogisticLoss.h"
#include "core/models/linear/LogisticRegression.h"
#include "tests/support/Suite.h"
#include "tests/support/Synthetic.h"

namespace plateau::test {

class SolversTest : public QObject
{
    Q_OBJECT

    struct Reference
    {
        std::size_t classes = 2;
        std::vector<double> weights;
    };

    /// The middle column is empty, so a sparse design drops it.
    static Dataset points(bool sparse)
    {
        return datasetOf(rowsOf({{2, 0, 1},
                                 {0, 0, 2},
                                 {-1, 0, -1},
                                 {1, 0, 0},
                                 {1, 0, 3},
                                 {0, 0, -2},
                                 {3, 0, -1},
                                 {-1, 0, 1},
                                 {-2, 0, 0},
                                 {0, 0, 1},
                                 {2, 0, 2},
                                 {1, 0, -1}}),
                         sparse);
    }

    static Examples labels(std::size_t classes)
    {
        Examples examples{.classCount = classes};
        for (ItemId item = 0; item < 12; ++item)
            examples.add(item, classes == 2 ? int(item % 3 == 1) : item % 3);
        return examples;
    }

    /// From nothing, from a fit to fewer and partly wrong labels, and from a start of the wrong size.
    template <typename T>
    static void compare(const std::vector<Reference>& references, double tolerance)
    {
        for (const Reference& reference : references) {
            for (const bool sparse : {false, true}) {
                const Dataset data = points(sparse);
                const Examples examples = labels(reference.classes);
                const Examples earlier{{7, 1, 0, 3, 5}, {0, 1, 1, 0, 0}, reference.classes};
                const WarmStart warm = T::fit({.data = data, .examples = earlier, .c = 50})->warmStart();
                const WarmStart unfit{.weights = {9, 9}, .items = {0, 1}, .duals = {9}};
                for (const WarmStart* start : std::vector<const WarmStart*>{nullptr, &warm, &unfit}) {
                    FitRequest request = {.data = data, .examples = examples, .c = 2};
                    request.warmStart = start;
                    const Matrix weights = T::fit(request)->weights();
                    QCOMPARE(std::size_t(weights.size()), reference.weights.size());
                    for (Eigen::Index i = 0; i < weights.size(); ++i)
                        PLATEAU_NEAR(weights.data()[i], reference.weights[i], tolerance);
                }
            }
        }
    }

    static Matrix noise(Eigen::Index rows, Eigen::Index columns, std::uint64_t seed)
    {
        Random random(seed);
        return Matrix::NullaryExpr(rows, columns, [&] { return random.normal(); });
    }

private slots:
    void logisticRegressionMatchesScikitLearn()
    {
        // LogisticRegression(C=2, fit_intercept=False, tol=1e-12) with a last column of tens, whose weight
        // times ten is a bias with a hundredth of the penalty.
        compare<LogisticRegression>(
            {{2, {-0.3167, 0, 1.8285, -2.1286}},
             {3, {0.6664, -0.0743, -0.5921, 0, 0, 0, -0.0562, 1.5994, -1.5432, 0.3869, -0.9225, 0.5356}}},
            0.005);
    }

    /// Repeating the examples, with a C that is as many times smaller, leaves the optimum where it was.
    void aTallFitReachesTheSameOptimum()
    {
        constexpr int copies = 2000;
        const Dataset data = points(false);
        Examples examples{.classCount = 2};
        for (int at = 0; at < 12 * copies; ++at)
            examples.add(at / copies, int(at / copies % 3 == 1));
        const Matrix weights = LogisticRegression::fit({data, examples, 2.0 / copies})->weights();
        const std::array expected{-0.3167, 0.0, 1.8285, -2.1286};
        for (std::size_t i = 0; i < expected.size(); ++i)
            PLATEAU_NEAR(weights.data()[i], expected[i], 0.001);
    }

    void theGramMatrixIsWholeAcrossPanels()
    {
        for (const Eigen::Index width : {1, 32, 33, 70}) {
            const Matrix rows = noise(600, width, 1);
            const Vector weights = noise(600, 1, 2).cwiseAbs();
            const Matrix expected = rows.transpose().lazyProduct(weights.asDiagonal() * rows);
            QVERIFY(weightedGram(rows, weights).isApprox(expected, 1e-5));
        }
    }

    void svmMatchesLiblinear()
    {
        // LinearSVC(C=2, loss="hinge", tol=1e-9), each class against the rest.
        compare<LinearSvm>(
            {{2, {-0.2222, 0, 1.4444, -1.4444}},
             {3, {0.6, -0.2222, -0.8333, 0, 0, 0, -0.2, 1.4444, -1.6667, -1, -1.4444, -0.1667}}},
            0.03);
    }

    void derivativesMatchFiniteDifferences()
    {
        constexpr double h = 1e-5;
        for (const std::size_t classes : {2U, 3U}) {
            for (const bool sparse : {false, true}) {
                const Dataset data = points(sparse);
                const Examples examples = labels(classes);
                const Design design(data, examples.items);
                const LogisticLoss loss(design, {.data = data, .examples = examples, .c = 2});
                const auto value = [&](const Matrix& at) { return loss.value(at, design.times(at, 12)); };
                const auto gradient = [&](const Matrix& at) {
                    return loss.gradient(at, probabilitiesOf(design.times(at, 12)));
                };
                const Matrix at = noise(design.columns(), outputsFor(classes), 1);
                for (Eigen::Index i = 0; i < at.size(); ++i) {
                    Matrix step = Matrix::Zero(at.rows(), at.cols());
                    step.data()[i] = h;
                    PLATEAU_NEAR(gradient(at).data()[i], (value(at + step) - value(at - step)) / (2 * h),
                                 1e-6);
                }
                const Matrix direction = noise(at.rows(), at.cols(), 2);
                const Curvature curvature(design, probabilitiesOf(design.times(at, 12)),
                                          Vector::Ones(design.rows()), loss.penalty());
                const Matrix expected =
                    (gradient(at + h * direction) - gradient(at - h * direction)) / (2 * h);
                PLATEAU_NEAR((curvature.times(direction) - expected).norm(), 0, 1e-6);
                PLATEAU_NEAR((curvature.solve(expected, 1e-10, 100, {}) - direction).norm(), 0, 1e-4);
            }
        }
    }

    void largeFitsReachTheOptimum_data()
    {
        QTest::addColumn<int>("rows");
        QTest::addColumn<int>("classes");
        QTest::newRow("many rows") << 20'001 << 2;
        QTest::newRow("many classes") << 1000 << 170;
    }

    void largeFitsReachTheOptimum()
    {
        QFETCH(const int, rows);
        QFETCH(const int, classes);
        constexpr int columns = 30;
        const Matrix centres = noise(classes, columns, 1) / 2;
        Matrix x = noise(rows, columns + 1, 2);
        Matrix truth = Matrix::Zero(rows, classes);
        Examples examples{.classCount = std::size_t(classes)};
        for (int row = 0; row < rows; ++row) {
            x.row(row).head(columns) += centres.row(row % classes);
            truth(row, row % classes) = 1;
            examples.add(row, row % classes);
        }
        x.col(columns).setOnes();
        const Dataset data = datasetOf(x.leftCols(columns).cast<float>(), false);
        const auto gradient = [&](const Matrix& weights) {
            Matrix odds = Matrix::Ones(rows, classes);
            odds.rightCols(weights.cols()) = (x * weights).array().exp();
            const Matrix errors = odds.rowwise().sum().cwiseInverse().asDiagonal() * odds - truth;
            Matrix penalty = weights;
            penalty.row(columns) /= 100;
            return (x.transpose() * errors.rightCols(weights.cols()) + penalty).norm();
        };
        const Matrix weights = LogisticRegression::fit({.data = data, .examples = examples})->weights();
        QCOMPARE_LT(gradient(weights), 1e-3 * gradient(0 * weights));
    }

    void columnsOfASingleRowGetTheWeightsOfADenseFit()
    {
        DenseRows rows = DenseRows::Zero(12, 26);
        for (Eigen::Index row = 0; row < 12; ++row)
            rows(row, {row % 2, 2 + row, 14 + row}) = Eigen::RowVector3f(1, 0.5F, float(row) - 4);
        const auto weightsOf = [&](bool sparse) {
            return LogisticRegression::fit({.data = datasetOf(rows, sparse), .examples = labels(3), .c = 2})
                ->weights();
        };
        QVERIFY(weightsOf(true).isApprox(weightsOf(false), 1e-2));
    }

    void aSolutionInSinglePrecisionSatisfiesTheHessian()
    {
        for (const Eigen::Index classes : {3, 40}) {
            const Matrix values = noise(300, 50, 1);
            const Dataset data = datasetOf((values.array() > 1).select(values, 0).cast<float>(), true);
            const Design design(data, itemsBetween(0, 300), classes);
            const Curvature curvature(design, probabilitiesOf(noise(280, classes, 2)), Vector::Ones(280),
                                      Vector::Ones(design.columns()));
            const Matrix right = noise(design.columns(), classes, 3);
            QVERIFY(curvature.times(curvature.solve(right, 1e-4, 200, {})).isApprox(right, 1e-3));
        }
    }

    void aPackedStartKeepsSmallWeightsFinely()
    {
        const WarmStart packed = WarmStart{.weights = {-8, 0, 0.01, 3}}.packed();
        QVERIFY(packed.weights.empty());
        const std::vector<double> weights = packed.unpacked().weights;
        PLATEAU_NEAR(weights[0], -8, 1e-9);
        QCOMPARE(weights[1], 0.0);
        PLATEAU_NEAR(weights[2], 0.01, 0.003);
        PLATEAU_NEAR(weights[3], 3, 0.04);
    }

    void hugeOutputsGiveProperProbabilities()
    {
        PLATEAU_NEAR(probabilitiesOf(Matrix::Constant(1, 1, -1e6))(0, 0), 0, 1e-12);
        PLATEAU_NEAR(probabilitiesOf(Matrix::Constant(1, 1, 1e6))(0, 0), 1, 1e-12);
        PLATEAU_NEAR(probabilitiesOf(Matrix({{1e6, 1e6, -1e6}}))(0, 0), 0.5, 1e-12);
    }
};

const Suite<SolversTest> solversTest;

} // namespace plateau::test

#include "SolversTest.moc"
