#include "core/data/NumberLabels.h"

#include "tests/support/Suite.h"

namespace plateau::test {

class NumberLabelsTest : public QObject
{
    Q_OBJECT

    static Table steps(double first, double step, int count, const std::string& last = {})
    {
        Table table;
        table.columns = {{"label", Role::Label}};
        for (int row = 0; row < count; ++row)
            table.append(std::vector{std::to_string(first + step * row)});
        table.append(std::vector{last});
        return table;
    }

private slots:
    void tellsMeasurementsFromCodes()
    {
        QVERIFY(looksContinuous(steps(0.5, 0.25, 30)));
        QVERIFY(looksContinuous(steps(0.5, 0.25, 30, "NA")));
        QVERIFY(looksContinuous(steps(18, 1, 50)));
        QVERIFY(!looksContinuous(steps(0.5, 0.25, 30, "other")));
        QVERIFY(!looksContinuous(steps(3, 1, 7)));
        QVERIFY(!looksContinuous(steps(0.5, 0.5, 10)));
        QVERIFY(!looksContinuous(steps(0, 1, 100)));
    }

    void readsWhatPeopleType()
    {
        QCOMPARE(parseTypedNumber(" -0,75 ").value_or(0), -0.75);
        QCOMPARE(parseTypedNumber("1,234").value_or(0), 1.234);
        QCOMPARE(parseTypedNumber("+.5").value_or(0), 0.5);
        QCOMPARE(parseTypedNumber("−2e3").value_or(0), -2000.0);
        for (const char* text : {"", "1,234.5", "1 000", "nan", "inf", "1e99", "5kg", "+-1"})
            QVERIFY2(!parseTypedNumber(text), text);
    }
};

const Suite<NumberLabelsTest> numberLabelsTest;

} // namespace plateau::test

#include "NumberLabelsTest.moc"
