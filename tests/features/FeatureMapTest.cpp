#include "core/features/FeatureMap.h"
#include "tests/support/Suite.h"
#include "tests/support/Synthetic.h"

namespace plateau::test {

class FeatureMapTest : public QObject
{
    Q_OBJECT

    static Table columnOf(Column column, const std::vector<std::string>& cells)
    {
        Table table = tableOf({std::move(column)}, {});
        for (const std::string& cell : cells)
            table.append(std::span(&cell, 1));
        return table;
    }

    static DenseRows featuresOf(const Table& table, Scaling scaling = Scaling::Standard)
    {
        return denseOf(FeatureMap(table, {}, {}, scaling).apply(table));
    }

    static bool same(const DenseRows& actual, const DenseRows& expected)
    {
        return actual.rows() == expected.rows() && actual.cols() == expected.cols() &&
               (actual - expected).norm() < 1e-4F;
    }

private slots:
    void numbersAreStandardisedAndClipped()
    {
        const Table table = columnOf({"x", Role::Numeric}, {"2", "4", "4", "4", "5", "5", "7", "9"});
        const Table others = columnOf({"x", Role::Numeric}, {"5", "9", "2", "1e9", "-1e9"});
        QVERIFY(same(denseOf(FeatureMap(table).apply(others)), rowsOf({{0, 2, -1.5, 5, -5}}).transpose()));
    }

    void unitScalingSpansZeroToOne()
    {
        const Table table = columnOf({"x", Role::Numeric, true}, {"1,5", "2,0", "3,5"});
        QVERIFY(same(featuresOf(table, Scaling::Unit), rowsOf({{0, 0.25, 1}}).transpose()));
    }

    void aMissingNumberIsTheMeanWithAFlag()
    {
        const Table table = columnOf({"x", Role::Numeric}, {"1", "", "3", "NA", "inf"});
        QVERIFY(same(featuresOf(table), rowsOf({{-1, 0}, {0, 1}, {1, 0}, {0, 1}, {0, 1}})));
    }

    void aLongTailAlsoGivesItsLogarithm()
    {
        const DenseRows rows =
            featuresOf(columnOf({"x", Role::Numeric}, {"0", "1", "1", "2", "2", "3", "3", "4", "4", "180"}));
        QCOMPARE(rows.cols(), 2);
        // The mean is 20, so the unit is 10; standardising keeps ratios of differences.
        PLATEAU_NEAR((rows(9, 1) - rows(0, 1)) / (rows(8, 1) - rows(0, 1)), std::log(19) / std::log(1.4),
                     1e-3);
    }

    void categoriesAreOneHot()
    {
        const Table table = columnOf({"colour", Role::Categorical}, {"red", " blue ", "", "blue"});
        QVERIFY(same(featuresOf(table), rowsOf({{0, 0, 1}, {0, 1, 0}, {1, 0, 0}, {0, 1, 0}})));
        QCOMPARE(FeatureMap(table).apply(columnOf(table.columns[0], {"green"})).norms()[0], 0.0F);
    }

    void textIsUnitLengthTfIdf()
    {
        // The terms are "a", "a a", "a b" and "b"; only "b" is in two of the three rows.
        const auto rare = float(1 + std::log(4.0 / 2));
        const auto common = float(1 + std::log(4.0 / 3));
        DenseRows expected =
            rowsOf({{(1 + std::log(2.0F)) * rare, rare / 2, rare / 2, common}, {0, 0, 0, 1}, {0, 0, 0, 0}});
        expected.row(0).normalize();
        QVERIFY(same(featuresOf(columnOf({"text", Role::Text}, {"A a, b.", "b", ""})), expected));
    }

    void manyRowsOfTextAndNumbersStayInOrder()
    {
        Table table = tableOf({{"x", Role::Numeric}, {"text", Role::Text}}, {});
        for (int row = 0; row < 520; ++row)
            table.append(
                std::vector<std::string>{row % 2 == 0 ? "0" : "8", std::string(2, char('a' + row % 26))});
        const Dataset data = FeatureMap(table).apply(table);
        QVERIFY(data.isSparse());
        DenseRows expected = DenseRows::Zero(520, 27);
        for (int row = 0; row < 520; ++row) {
            expected(row, row % 26) = 1;
            expected(row, 26) = row % 2 == 0 ? -0.2F : 0.2F;
        }
        QVERIFY(same(denseOf(data), expected));
    }

    void labelsAndIgnoredColumnsAreNeverUsed()
    {
        const Table table = tableOf({{"label", Role::Label}, {"text", Role::Text}, {"id", Role::Ignored}},
                                    {{"spam", "win now", "1"}, {"ham", "see you", "2"}});
        QVERIFY(same(featuresOf(table), featuresOf(columnOf({"text", Role::Text}, {"win now", "see you"}))));
    }

    void columnsThatSayNothingAreRefused()
    {
        const Table table = tableOf(
            {{"x", Role::Numeric}, {"kind", Role::Categorical}, {"text", Role::Text}, {"label", Role::Label}},
            {{"0.1", "a", "", "yes"}, {"0.1", "a", "...", "no"}, {"0.1", "a", "", "no"}});
        PLATEAU_FAILS_WITH(FeatureMap(table), "No column tells the items apart");
    }
};

const Suite<FeatureMapTest> featureMapTest;

} // namespace plateau::test

#include "FeatureMapTest.moc"
