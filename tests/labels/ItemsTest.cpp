#include "core/labels/Items.h"
#include "core/data/GivenLabels.h"
#include "tests/support/Suite.h"

#include <numeric>
#include <set>

using namespace plateau;
using namespace plateau::test;

class ItemsTest : public QObject
{
    Q_OBJECT

    static Table tableOf(std::vector<Column> columns, const std::vector<std::vector<std::string>>& rows)
    {
        Table table;
        table.columns = std::move(columns);
        for (const std::vector<std::string>& row : rows)
            table.append(row);
        return table;
    }

private slots:
    void duplicatesDifferOnlyInTheirLabels()
    {
        const Table table = tableOf({{"url", Role::Ignored},
                                     {"x", Role::Text},
                                     {"y", Role::Text},
                                     {"class", Role::Label},
                                     {"labeled_by", Role::Ignored}},
                                    {{"1", "ab", "c", "p", "person"},
                                     {"1", "a", "bc", "p"},
                                     {"1", "ab", "c", "q", "model"},
                                     {"2", "ab", "c", "p", "person"},
                                     {"1", "a", "bc"},
                                     {"1", "AB", "c", "p"}});
        QCOMPARE(findOriginals(table), (std::vector<ItemId>{0, 1, 0, 3, 1, 5}));
    }

    void reserveIsASeededTenthOfAtMostAThousand()
    {
        std::vector<ItemId> items(20'000);
        std::iota(items.begin(), items.end(), 0);
        const std::vector<ItemId> reserve = drawReserve(items, 7);
        QCOMPARE(std::set(reserve.begin(), reserve.end()).size(), 1000U);
        QCOMPARE(reserve, drawReserve(items, 7));
        QVERIFY(reserve != drawReserve(items, 8));
        PLATEAU_NEAR(std::accumulate(reserve.begin(), reserve.end(), 0.0) / 1000, 10'000, 700);
        items.resize(259);
        QCOMPARE(drawReserve(items, 7).size(), 25U);
    }

    void givenClassesAreNumbersByValueThenNames()
    {
        const GivenLabels given = givenLabels(
            tableOf({{"class", Role::Label}}, {{"10"}, {" b "}, {"9"}, {" "}, {"NA"}, {"b"}, {"-1"}}));
        QCOMPARE(given.classes, (std::vector<std::string>{"-1", "9", "10", "NA", "b"}));
        QCOMPARE(given.rows, (std::vector{2, 4, 1, -1, 3, 4, 0}));
        QCOMPARE(given.counts, (std::vector<std::size_t>{1, 1, 1, 1, 2}));
        QCOMPARE(given.unlabeled, 1U);
        QCOMPARE(givenLabels(tableOf({{"x", Role::Text}}, {{"a"}, {"b"}})).unlabeled, 2U);
    }
};

const Suite<ItemsTest> itemsTest;

#include "ItemsTest.moc"
