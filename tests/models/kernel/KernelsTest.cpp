#include "core/loop/KernelChoice.h"
#include "core/loop/Registry.h"
#include "core/models/kernel/KernelModel.h"
#include "core/models/kernel/PreimageModel.h"
#include "tests/support/Suite.h"
#include "tests/support/Synthetic.h"

namespace plateau::test {

class KernelsTest : public QObject
{
    Q_OBJECT

    const Dataset m_cloud = datasetOf(Blobs(300, 1, 0).rows);

    /// Inside a circle, or outside it: no line divides them.
    [[nodiscard]] Examples disc(ItemId count) const
    {
        Examples examples{.classCount = 2};
        for (ItemId item = 0; item < count; ++item)
            examples.add(item, m_cloud.norms()[item] < 1.2 ? 1 : 0);
        return examples;
    }

    [[nodiscard]] double accuracyOf(const Model& model) const
    {
        const Scores scores = model.score(m_cloud);
        const Examples all = disc(300);
        return double(std::ranges::count_if(
                   itemsBetween(200, 300),
                   [&](ItemId item) { return scores.prediction[item] == all.targets[item]; })) /
               100;
    }

private slots:
    void valuesAndNystromFeatures()
    {
        const Dataset rows = datasetOf(rowsOf({{1, 2}, {3, 0}, {3, 0}}));
        PLATEAU_NEAR((Kernel{Kernel::Kind::Rbf, 2}.between(rows, rows)(0, 1)), std::exp(-1), 1e-6);
        const Kernel cubic{Kernel::Kind::Polynomial, 1, 3};
        PLATEAU_NEAR(cubic.between(rows, rows)(0, 1), 8, 1e-6);
        const Dataset features = NystromMap(rows, cubic, 1).apply(rows);
        PLATEAU_NEAR(features.dots(features)(0, 1), 8, 1e-3);
    }

    void bothFormsLearnADisc()
    {
        const Examples examples = disc(200);
        const auto map = nystromFor({.kernel = "rbf"}, m_cloud);
        const Dataset features = map->apply(m_cloud);
        for (const char* name : {"lr", "svm"}) {
            const auto fit = modelNamed(name).fit;
            QVERIFY(accuracyOf(*fit({.data = m_cloud, .examples = examples})) < 0.75);
            QVERIFY(accuracyOf(KernelModel(map, fit({.data = features, .examples = examples, .c = 10}))) >
                    0.92);
            QVERIFY(accuracyOf(*fit({.data = m_cloud, .examples = examples, .kernel = map->kernel()})) >
                    0.92);
        }
    }

    void preimageGradientsMatchFiniteDifferences()
    {
        const Design design(m_cloud, itemsBetween(0, 12));
        const Vector signs = Vector::LinSpaced(12, -1, 1).cwiseSign();
        const Vector at{{0.3, -0.7, 1.4, -0.2}};
        for (const auto kind : {Kernel::Kind::Rbf, Kernel::Kind::Polynomial}) {
            for (const auto loss : {PreimageModel::Loss::Logistic, PreimageModel::Loss::Hinge}) {
                Vector gradient;
                const auto value = [&](const Vector& point) {
                    return PreimageModel::objective(design, signs, {kind, 1.3}, loss, 2, point, gradient);
                };
                for (Eigen::Index axis = 0; axis < at.size(); ++axis) {
                    const Vector step = 1e-6 * Vector::Unit(at.size(), axis);
                    const double slope = (value(at + step) - value(at - step)) / 2e-6;
                    value(at);
                    PLATEAU_NEAR(gradient[axis], slope, 1e-5);
                }
            }
        }
    }

    void preimageModelChange()
    {
        // w = (1, 0), a = 2, b = -1 and x = (1, 2): K = exp(-2), and ‖∂K/∂w‖ = 2K.
        const Matrix parameters = Vector{{1.0, 0.0, 2.0, -1.0}};
        const Dataset x = datasetOf(rowsOf({{1, 2}}));
        const double p = 1 / (1 + std::exp(1 - 2 * std::exp(-2)));
        PLATEAU_NEAR(PreimageModel({}, PreimageModel::Loss::Logistic, parameters).score(x).change[0],
                     2 * p * (1 - p) * 4 * std::exp(-2), 1e-6);
        PLATEAU_NEAR(PreimageModel({}, PreimageModel::Loss::Hinge, parameters).score(x).change[0],
                     4 * std::exp(-2), 1e-6);
    }

    void aKernelIsSuggestedOnlyWhereItHelps()
    {
        const auto suggests = [](const Dataset& data, const Examples& examples) {
            const FitRequest request{.data = data, .examples = examples};
            return kernelWouldDoBetter(request, crossValidatedOutputs(request, modelNamed("lr").fit, 4));
        };
        QVERIFY(suggests(m_cloud, disc(150)));
        const Blobs blobs(150, 2, 2);
        QVERIFY(!suggests(datasetOf(blobs.rows), blobs.examples(150)));
    }
};

const Suite<KernelsTest> kernelsTest;

} // namespace plateau::test

#include "KernelsTest.moc"
