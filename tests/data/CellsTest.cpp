#include "core/data/Cells.h"
#include "core/base/Random.h"
#include "core/data/ShortDecimal.h"
#include "tests/support/Suite.h"

#include <charconv>

namespace plateau::test {

class CellsTest : public QObject
{
    Q_OBJECT

private slots:
    void readsNumbersAsPeopleWriteThem()
    {
        const std::vector<std::pair<const char*, double>> cases{{"1.5", 1.5},
                                                                {" +1 ", 1},
                                                                {".5", 0.5},
                                                                {"-2E3", -2000},
                                                                {"−3", -3},
                                                                {"1,234,567.5", 1234567.5},
                                                                {"12,34,567", 1234567},
                                                                {"1'234", 1234},
                                                                {"1 234", 1234},
                                                                {"\u00a07", 7},
                                                                {"50%", 0.5},
                                                                {"-$1,200", -1200},
                                                                {"$-3", -3},
                                                                {"5 €", 5},
                                                                {"(35)", -35},
                                                                {"１２．５", 12.5}};
        for (const auto& [cell, value] : cases)
            QVERIFY2(parseNumber(cell) == value, cell);
    }

    void shortDecimalsAgreeWithTheStandardLibrary()
    {
        Random random(1);
        for (int trial = 0; trial < 20'000; ++trial) {
            std::string text(1 + random.below(17), '0');
            std::ranges::generate(text, [&] { return char('0' + random.below(10)); });
            text.insert(1 + random.below(text.size()), random.below(9), '.');
            text.erase(
                std::unique(text.begin(), text.end(), [](char a, char b) { return a == '.' && b == '.'; }),
                text.end());
            text.insert(0, random.below(2), '-');
            double expected = 0;
            std::from_chars(text.data(), text.data() + text.size(), expected);
            QVERIFY2(parseNumber(text) == expected, text.c_str());
            text[random.below(text.size())] = "/:x\xb5"[random.below(4)];
            QVERIFY2(std::isnan(shortDecimal(text, false)), text.c_str());
        }
    }

    void readsDecimalCommas()
    {
        QCOMPARE(parseNumber("4,50", true), 4.5);
        QCOMPARE(parseNumber("1.234,5", true), 1234.5);
        QCOMPARE(parseNumber("-1\u202f234,5 €", true), -1234.5);
        QCOMPARE(parseNumber("1,5e2", true), 150.0);
        QCOMPARE(parseNumber("1.234", true), 1234.0);
        QVERIFY(!parseNumber("1.5", true));
        QVERIFY(!parseNumber("0.123", true));
    }

    void refusesWhatIsNoNumber()
    {
        for (const char* cell :
             {"",      "-",   "$",   "%",    "nan",   "inf", "1e999",      "1,5", "1,23", "1234,567",
              "1.2.3", "--1", "+-1", "0x10", "12 kg", "1 2", "2024-01-02", "1,",  ",1",   "555 1234"})
            QVERIFY2(!parseNumber(cell), cell);
    }

    void knowsMissingMarks()
    {
        for (const char* cell : {"", " ", "NA", "n/a", "NaN", "NULL", "?", " - ", "#DIV/0!", "None"})
            QVERIFY2(isMissing(cell), cell);
        for (const char* cell : {"0", "no", "n", "Namibia", "-1"})
            QVERIFY2(!isMissing(cell), cell);
    }
};

const Suite<CellsTest> cellsTest;

} // namespace plateau::test

#include "CellsTest.moc"
