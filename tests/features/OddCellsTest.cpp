#include "core/data/Cells.h"
#include "core/features/FeatureMap.h"
#include "core/features/Words.h"
#include "tests/support/Suite.h"
#include "tests/support/Synthetic.h"

namespace plateau::test {

class OddCellsTest : public QObject
{
    Q_OBJECT

private slots:
    void oneExtremeCellLeavesTheOthersTheirScale()
    {
        std::vector<std::vector<std::string>> rows{{"999999"}};
        for (int row = 0; row < 200; ++row)
            rows.push_back({std::to_string(row % 10)});
        const Table table = tableOf({{"a", Role::Numeric}}, rows);
        const DenseRows features = FeatureMap(table).apply(table).dense();
        // The digits have a deviation of 2.87.
        PLATEAU_NEAR(features(10, 0) - features(1, 0), 9 / 2.87, 0.05);
    }

    void numbersMayCarryAUnitOrATrailingSign()
    {
        QCOMPARE(parseMeasure("4.2 kg", false), 4.2);
        QCOMPARE(parseMeasure("-3,5°C", true), -3.5);
        QCOMPARE(parseNumber("879.55-"), -879.55);
        QVERIFY(!parseMeasure("3rd", false) && !parseMeasure("12k", false) && !parseNumber("4 kg"));
        QCOMPARE(labelKey("-1.00"), "-1");
        QCOMPARE(labelKey("1.10"), "1.10");
    }

    void thaiWordsStayWhole()
    {
        QCOMPARE(splitWords("คำถามกำลัง"), (std::vector<std::string>{"คำถาม", "กำลัง"}));
    }
};

const Suite<OddCellsTest> oddCellsTest;

} // namespace plateau::test

#include "OddCellsTest.moc"
