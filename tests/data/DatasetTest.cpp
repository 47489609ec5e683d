#include "core/data/Dataset.h"
#include "tests/support/Suite.h"
#include "tests/support/Synthetic.h"

namespace plateau::test {

class DatasetTest : public QObject
{
    Q_OBJECT

private slots:
    void bothFormsDoTheSameArithmetic()
    {
        for (const bool sparse : {false, true}) {
            const Dataset data = datasetOf(rowsOf({{3, 4}, {0, 0}, {0, -1}, {1, 0}}), sparse);
            QCOMPARE(data.isSparse(), sparse);
            QVERIFY(data.norms() == Eigen::Vector4f(5, 0, 1, 1));
            PLATEAU_NEAR(data.rmsNorm(), std::sqrt(27.0 / 4), 1e-9);
            const Dataset some = data.subset(std::vector<ItemId>{2, 0, 1, 2});
            QVERIFY(denseOf(some) == rowsOf({{0, -1}, {3, 4}, {0, 0}, {0, -1}}));
            QVERIFY(data.times(rowsOf({{1, 2}, {3, 4}}), 2, 2) == rowsOf({{-3, -4}, {1, 2}}));
            QVERIFY(data.times(rowsOf({{2, 5}}).transpose(), 1, 3) == rowsOf({{0, -5, 2}}).transpose());
            QVERIFY(data.subset(itemsBetween(0, 1)).dots(data) == rowsOf({{25, 0, -4, 3}}));
        }
    }

    void anEmptySubsetKeepsItsColumns()
    {
        for (const bool sparse : {false, true}) {
            const Dataset none = datasetOf(rowsOf({{3, 4}}), sparse).subset({});
            QCOMPARE(none.rows(), 0);
            QCOMPARE(none.columns(), 2);
            QCOMPARE(none.rmsNorm(), 0.0);
        }
    }
};

const Suite<DatasetTest> datasetTest;

} // namespace plateau::test

#include "DatasetTest.moc"
