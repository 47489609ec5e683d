#include "core/base/Random.h"
#include "core/models/Scoring.h"
#include "core/simd/BytePanels.h"
#include "core/simd/Bytes.h"
#include "core/simd/Decay.h"
#include "core/simd/Products.h"
#include "core/simd/SparseProducts.h"
#include "tests/support/Suite.h"

#include <hwy/targets.h>

#include <algorithm>
#include <numeric>

namespace plateau::test {

/// Every test runs on each instruction set that this processor has, against plain loops.
class SimdTest : public QObject
{
    Q_OBJECT

    Random m_random{1};

    std::vector<float> draws(std::size_t count, double deviation = 1)
    {
        std::vector<float> values(count);
        std::ranges::generate(values, [&] { return float(deviation * m_random.normal()); });
        return values;
    }

    std::string textOf(std::size_t length, std::string_view alphabet)
    {
        std::string text(length, ' ');
        std::ranges::generate(text, [&] { return alphabet[m_random.below(alphabet.size())]; });
        return text;
    }

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<qint64>("target");
        for (qint64 left = hwy::SupportedTargets(); left != 0; left &= left - 1)
            QTest::newRow(hwy::TargetName(left & -left)) << (left & -left);
    }

    void init()
    {
        QFETCH_GLOBAL(qint64, target);
        hwy::SetSupportedTargetsForTest(target);
    }

    void cleanup() { hwy::SetSupportedTargetsForTest(0); }

    void productsOfBytesAreCloseAndNeverOverflow()
    {
        constexpr std::size_t rows = 13;
        constexpr std::size_t depth = 192;
        constexpr std::size_t columns = 128;
        std::vector<float> left = draws(rows * depth);
        std::vector<float> right = draws(depth * columns);
        // The highest bytes meet the highest levels of one sign.
        std::fill_n(left.begin(), depth, 3.0F);
        for (std::size_t at = 0; at < depth; ++at) {
            right[at * columns] = 1;
            right[at * columns + 1] = -1;
        }
        const std::vector<float> bias = draws(columns);
        for (const simd::ByteKernel kernel : simd::byteKernels()) {
            std::vector<float> product(rows * columns);
            simd::BytePanels({right.data(), depth, columns}, kernel)
                .multiply(left, bias.data(), product.data());
            double squaredErrors = 0;
            double squares = 0;
            for (std::size_t cell = 0; cell < product.size(); ++cell) {
                double exact = bias[cell % columns];
                for (std::size_t at = 0; at < depth; ++at)
                    exact += left[cell / columns * depth + at] * right[at * columns + cell % columns];
                PLATEAU_NEAR(product[cell], exact, (cell < columns ? 6 : 2) + 0.04 * std::abs(exact));
                squaredErrors += cell < columns ? 0 : std::pow(product[cell] - exact, 2);
                squares += cell < columns ? 0 : exact * exact;
            }
            QCOMPARE_LT(std::sqrt(squaredErrors / squares), 0.025);
        }
    }

    void decayFollowsTheExponentialAtEveryLength()
    {
        for (const std::size_t length : {0, 1, 16, 37}) {
            std::vector<double> doubles(length);
            std::iota(doubles.begin(), doubles.end(), 0);
            std::vector<float> floats(doubles.begin(), doubles.end());
            simd::decay(doubles, 0.5, 3.0);
            simd::decay(floats, 0.5F, 3.0F);
            for (std::size_t at = 0; at < length; ++at) {
                PLATEAU_NEAR(doubles[at] / std::exp(-0.5 * double(at)), 3, 1e-12);
                PLATEAU_NEAR(floats[at] / std::exp(-0.5 * double(at)), 3, 1e-5);
            }
        }
    }

    void aSparseRowTimesMatricesOfEveryWidth()
    {
        const std::vector<std::int32_t> columns{0, 3, 4};
        const std::vector<float> values = draws(3);
        for (const std::size_t width : {16, 17, 77, 128, 300}) {
            const std::vector<float> right = draws(5 * width);
            std::vector<float> out(width);
            simd::multiplySparseRow({columns, values.data()}, right.data(), std::span(out));
            for (std::size_t at = 0; at < width; ++at)
                PLATEAU_NEAR(out[at],
                             values[0] * right[at] + values[1] * right[3 * width + at] +
                                 values[2] * right[4 * width + at],
                             1e-5);
        }
    }

    void productsOfEveryShape()
    {
        for (const std::size_t rows : {0, 1, 3, 4, 37}) {
            for (const std::size_t depth : {1, 7, 8, 9, 16, 50}) {
                for (const std::size_t columns : {1, 3, 16, 19}) {
                    const std::vector<float> left = draws(rows * depth);
                    const std::vector<float> right = draws(depth * columns);
                    std::vector<float> product(rows * columns);
                    if (columns == 1)
                        simd::multiplyVector(left.data(), right, product);
                    else
                        simd::multiplyPanels({left.data(), rows, depth},
                                             simd::Panels({right.data(), depth, columns}),
                                             {product.data(), columns});
                    for (std::size_t at = 0; at < product.size(); ++at) {
                        double sum = 0;
                        for (std::size_t k = 0; k < depth; ++k)
                            sum += left[at / columns * depth + k] * right[k * columns + at % columns];
                        PLATEAU_NEAR(product[at], sum, 1e-4);
                    }
                }
            }
        }
    }

    void tilesGiveAnyRangeOfRows()
    {
        constexpr std::size_t depth = 5;
        std::vector<std::int16_t> tiles(3 * simd::tileRows * depth);
        std::ranges::generate(tiles, [&] { return std::int16_t(m_random.next()); });
        for (const std::size_t columns : {1, 3}) {
            const std::vector<float> right = draws(depth * columns, 1e-4);
            std::vector<float> product(130 * columns);
            simd::multiplyTiles(tiles, 9, 130, {right.data(), depth, columns}, product.data());
            for (std::size_t at = 0; at < product.size(); ++at) {
                const std::size_t row = 9 + at / columns;
                double sum = 0;
                for (std::size_t k = 0; k < depth; ++k)
                    sum += double(tiles[(row / simd::tileRows * depth + k) * simd::tileRows +
                                        row % simd::tileRows]) *
                           right[k * columns + at % columns];
                PLATEAU_NEAR(product[at], sum, 1e-4);
            }
        }
    }

    void logisticScoresFollowTheirDefinitions()
    {
        constexpr std::size_t rows = 21;
        for (const std::size_t width : {1, 3}) {
            std::vector<float> outputs = draws(rows * width, 3);
            outputs[0] = 500;
            const std::vector<float> offsets = draws(width);
            const std::vector<float> norms(rows, 2);
            Scores scores;
            scores.resize(rows);
            simd::scoreLogistic(outputs.data(), width, offsets, norms.data(), scores);
            for (std::size_t row = 0; row < rows; ++row) {
                // Two classes have one output, against a 0 for the first.
                std::vector<double> p(width == 1 ? 1 : 0, 1.0);
                std::vector<double> leaning(p.size(), 0.0);
                for (std::size_t k = 0; k < width; ++k) {
                    p.push_back(std::exp(double(outputs[row * width + k])));
                    leaning.push_back(outputs[row * width + k] + offsets[k]);
                }
                const double sum = std::accumulate(p.begin(), p.end(), 0.0);
                std::ranges::for_each(p, [&](double& value) { value /= sum; });
                double entropy = 0;
                double change = 0;
                for (std::size_t truth = 0; truth < p.size(); ++truth) {
                    double squares = 0;
                    for (std::size_t k = 0; k < p.size(); ++k)
                        squares += std::pow(p[k] - double(k == truth), 2);
                    change += p[truth] * std::sqrt(squares / 2) * 2;
                    entropy -= p[truth] * std::log(p[truth]);
                }
                const auto predicted = std::size_t(std::ranges::max_element(leaning) - leaning.begin());
                QCOMPARE(scores.prediction[row], float(predicted));
                PLATEAU_NEAR(scores.confidence[row], p[predicted], 1e-5);
                PLATEAU_NEAR(scores.entropy[row], entropy, 1e-5);
                PLATEAU_NEAR(scores.change[row], change, 1e-3);
                std::ranges::sort(p, std::greater());
                std::ranges::sort(leaning, std::greater());
                PLATEAU_NEAR(scores.gap[row], p[0] - p[1], 1e-5);
                PLATEAU_NEAR(scores.margin[row], std::log(p[0] / p[1]), 1e-3);
                PLATEAU_NEAR(scores.lead[row], leaning[0] - leaning[1], 1e-3);
            }
        }
    }

    void textOfEveryLength()
    {
        for (std::size_t length = 0; length < 200; ++length) {
            const std::string text = textOf(length, "0189.-,");
            const QStringList expected = QString::fromStdString(text).split(',');
            std::vector<std::string_view> parts(1 + m_random.below(40));
            simd::splitBytes(text, ',', parts);
            for (std::size_t at = 0; at < parts.size(); ++at) {
                QCOMPARE(std::string(parts[at]), expected.value(qsizetype(at)).toStdString());
                QCOMPARE(simd::partAt(text, ',', at), parts[at]);
            }

            std::string changed = text;
            QCOMPARE(simd::replaceBytes(changed, ',', ';'), std::size_t(expected.size() - 1));
            QCOMPARE(changed, expected.join(';').toStdString());

            QVERIFY(simd::hasOnlyFigures(changed, '.', ';'));
            changed.insert(m_random.below(length + 1), textOf(1, "/:e \xc3"));
            QVERIFY(!simd::hasOnlyFigures(changed, '.', ';'));
        }
    }
};

const Suite<SimdTest> simdTest;

} // namespace plateau::test

#include "SimdTest.moc"
