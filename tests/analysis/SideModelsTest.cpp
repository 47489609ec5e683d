#include "core/analysis/Committee.h"
#include "core/analysis/CrossValidation.h"
#include "core/analysis/Quire.h"
#include "core/loop/Registry.h"
#include "core/models/Model.h"
#include "tests/support/Suite.h"
#include "tests/support/Synthetic.h"

namespace plateau::test {

/// QUIRE, the committee and cross-validation.
class SideModelsTest : public QObject
{
    Q_OBJECT

private slots:
    void quireMatchesAWorkedExample()
    {
        const auto kernel = [](double x, double z) { return std::exp(-(x - z) * (x - z)); };
        const Matrix labeled{{1, kernel(0, 1)}, {kernel(0, 1), 1}};
        // y = (−1, 1) is an eigenvector of G, which gives y′G⁻¹y.
        const double shared = 2 / (2 - kernel(0, 1));
        for (const auto& [x, score] : {std::pair(0.4, 2.032026), {0.9, 2.432625}, {2.0, 1.988824}}) {
            const Vector values = quireValues(labeled, Matrix{{kernel(x, 0), kernel(x, 1)}}, Vector::Ones(1),
                                              Matrix{{-1.0}, {1.0}});
            PLATEAU_NEAR(shared + 1 / values[0], score, 1e-6);
        }
    }

    void quireWithALinearKernel()
    {
        // G = 3I, so μ = 2x/3 and v = 1 + (x² + 1)/3.
        const auto values =
            quireValues(datasetOf(rowsOf({{-1}, {1}, {0}, {3}})), {{0, 1}, {0, 1}, 2}, itemsBetween(2, 4), 1);
        QCOMPARE(values[0], 0.0F);
        PLATEAU_NEAR(values[2], 4.0 / 3, 1e-6);
        PLATEAU_NEAR(values[3], 13.0 / 27, 1e-6);
    }

    void quireNarrowAndKernelFormsAgree()
    {
        for (const int classes : {2, 4}) {
            const Blobs blobs(60, classes, 2);
            const auto narrow =
                quireValues(datasetOf(blobs.rows), blobs.examples(20), itemsBetween(20, 60), 1);
            const auto wide =
                quireValues(datasetOf(blobs.rows, true), blobs.examples(20), itemsBetween(20, 60), 1);
            for (ItemId item = 20; item < 60; ++item) {
                QVERIFY(narrow[item] > 0);
                PLATEAU_NEAR(narrow[item], wide[item], 1e-4);
            }
        }
    }

    void voteEntropyIsThatOfSevenVotes()
    {
        const Blobs blobs(300, 2, 2);
        const auto entropies = voteEntropies({.data = datasetOf(blobs.rows), .examples = blobs.examples(20)},
                                             modelNamed("lr").fit);
        // The entropy in bits of 0, 1, 2 or 3 dissenters. Each occurs, and nothing else.
        std::ptrdiff_t total = 0;
        for (const double bits : {0.0, 0.591673, 0.863121, 0.985228}) {
            const auto count =
                std::ranges::count_if(entropies, [&](float value) { return std::abs(value - bits) < 1e-5; });
            QVERIFY(count > 0);
            total += count;
        }
        QCOMPARE(total, 300);
        QVERIFY(std::ranges::count(entropies, 0.0F) > 150);
    }

    void crossValidationHoldsEachExampleOut()
    {
        const Blobs blobs(9, 3, 2);
        const Dataset data = datasetOf(blobs.rows);
        const Fitter fit = modelNamed("lr").fit;
        // More folds than examples is leave-one-out.
        const DenseRows outputs =
            crossValidatedOutputs({.data = data, .examples = blobs.examples(9)}, fit, 20);
        for (ItemId held = 0; held < 9; ++held) {
            Examples others{.classCount = 3};
            for (ItemId item = 0; item < 9; ++item) {
                if (item != held)
                    others.add(item, blobs.classOf(item));
            }
            const DenseRows expected = fit({.data = data, .examples = others})->outputs(data, held, 1);
            PLATEAU_NEAR((outputs.row(held) - expected).norm(), 0, 1e-2);
        }
    }

    void skillIsACorrelationInStandardErrors()
    {
        // r√n, with r = 1, −1 and 0 on four examples.
        const Examples examples{{0, 1, 2, 3}, {0, 0, 1, 1}, 2};
        PLATEAU_NEAR(skillOf(rowsOf({{5}, {5}, {7}, {7}}), examples), 2, 1e-9);
        PLATEAU_NEAR(skillOf(rowsOf({{1}, {1}, {-1}, {-1}}), examples), -2, 1e-9);
        PLATEAU_NEAR(skillOf(rowsOf({{1}, {-1}, {1}, {-1}}), examples), 0, 1e-9);
        PLATEAU_NEAR(skillOf(rowsOf({{3}, {3}, {3}, {3}}), examples), 0, 1e-9);
        PLATEAU_NEAR(skillOf(rowsOf({{1, 0}, {1, 0}, {0, 1}, {0, 1}}), examples), 2, 1e-9);
    }

    void skillTellsSignalFromNoise()
    {
        for (std::uint64_t seed = 1; seed <= 10; ++seed) {
            for (const double distance : {0.0, 2.0}) {
                const Blobs blobs(120, 3, distance, seed);
                const Examples examples = blobs.examples(120);
                const DenseRows outputs = crossValidatedOutputs(
                    {.data = datasetOf(blobs.rows), .examples = examples}, modelNamed("lr").fit, 4);
                QCOMPARE(skillOf(outputs, examples) > 4, distance > 0);
            }
        }
    }
};

const Suite<SideModelsTest> sideModelsTest;

} // namespace plateau::test

#include "SideModelsTest.moc"
