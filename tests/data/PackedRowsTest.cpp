#include "core/data/PackedRows.h"
#include "core/base/Random.h"
#include "tests/support/Suite.h"

namespace plateau::test {

class PackedRowsTest : public QObject
{
    Q_OBJECT

    static constexpr Eigen::Index width = 41;
    static constexpr Eigen::Index count = PackedRows::fewestValues / width + 1;

    static DenseRows uniform(Eigen::Index rows, Eigen::Index columns)
    {
        Random random(1);
        DenseRows values(rows, columns);
        std::generate_n(values.data(), values.size(), [&] { return float(4 * random.uniform() - 2); });
        return values;
    }

private slots:
    void aRoundedMatrixGivesItsOwnProducts()
    {
        const DenseRows raw = uniform(count, width);
        QVERIFY(!PackedRows::of(raw));
        DenseRows rows = raw;
        PackedRows::round(rows);
        QVERIFY(std::equal(raw.data(), raw.data() + raw.size(), rows.data(), [](float before, float after) {
            return std::abs(before - after) <= 2.0 / 32768;
        }));
        QVERIFY(PackedRows::of(rows));

        const Dataset data(rows);
        for (const Eigen::Index outputs : {1, 3}) {
            const DenseRows weights = uniform(width, outputs);
            for (const Eigen::Index first : {Eigen::Index(0), Eigen::Index(77), count - 150}) {
                const DenseRows product = data.times(weights, first, 150);
                for (Eigen::Index row = 0; row < 150; ++row) {
                    for (Eigen::Index output = 0; output < outputs; ++output)
                        PLATEAU_NEAR(product(row, output), rows.row(first + row).dot(weights.col(output)),
                                     2e-5);
                }
            }
        }
    }

    void anOutlierKeepsAllDigits()
    {
        for (const float outlier : {1000.0F, NAN, INFINITY}) {
            DenseRows rows(count, width);
            std::fill_n(rows.data(), rows.size(), 0.1F);
            rows(count - 1, 3) = outlier;
            PackedRows::round(rows);
            QVERIFY(rows(0, 0) == 0.1F);
            QVERIFY(!PackedRows::of(rows));
        }
    }
};

const Suite<PackedRowsTest> packedRowsTest;

} // namespace plateau::test

#include "PackedRowsTest.moc"
