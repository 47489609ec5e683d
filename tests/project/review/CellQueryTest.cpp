#include "core/project/review/CellQuery.h"

#include "tests/project/Clouds.h"
#include "tests/support/Suite.h"

using namespace plateau;
using namespace plateau::test;

class CellQueryTest : public QObject
{
    Q_OBJECT

private slots:
    void filtersAndSortsByValue()
    {
        const OpenProject project("size,town\n10,Ayr\n9,Bath\n,Ayrton\n2.5,Cork\n");
        QCOMPARE(itemsWhere(project->snapshot(), 0, "> 9"), ItemIds{0});
        QCOMPARE(itemsWhere(project->snapshot(), 0, "2..9"), (ItemIds{1, 3}));
        QCOMPARE(itemsWhere(project->snapshot(), 0, "="), ItemIds{2});
        QCOMPARE(itemsWhere(project->snapshot(), 1, "ayr"), (ItemIds{0, 2}));
        ItemIds items{0, 1, 2, 3};
        sortByCell(project->snapshot(), 0, false, items);
        QCOMPARE(items, (ItemIds{3, 1, 0, 2}));
    }
};

const Suite<CellQueryTest> cellQueryTest;

#include "CellQueryTest.moc"
