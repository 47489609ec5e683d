#include "tests/support/Suite.h"
#include "tests/ui/Driver.h"
#include "tests/ui/Notes.h"

#include <QAbstractButton>

namespace plateau::test {

class SetsWindowTest : public QObject
{
    Q_OBJECT

    static ClassSet classesOf(Driver& driver, ItemId item)
    {
        const Labels& labels = driver.window.workspace().project().labels();
        return labels.markOf(item).state == Mark::State::Labeled ? labels.markOf(item).label.classes()
                                                                 : ClassSet{-1};
    }

private slots:
    void keysToggleAndEnterCommits()
    {
        QByteArray lines;
        for (int row = 0; row < 40; ++row) {
            const char* label = row >= 3 ? "null" : row == 0 ? "[\"a\",\"b\"]" : "[\"c\"]";
            lines += "{\"text\":\"note number " + QByteArray::number(row) + "\",\"label\":" + label + "}\n";
        }
        Driver driver;
        driver.import(driver.write("notes.jsonl", lines), {});
        QCOMPARE(classesOf(driver, 0), (ClassSet{0, 1}));

        const ItemId first = driver.shownItem();
        for (const int key : {Qt::Key_1, Qt::Key_2, Qt::Key_3, Qt::Key_2})
            driver.press(key);
        QCOMPARE(classesOf(driver, first), ClassSet{-1});
        driver.press(Qt::Key_Return);
        QCOMPARE(classesOf(driver, first), (ClassSet{0, 2}));

        // Undo brings the item back with its ticks.
        driver.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(driver.shownItem(), first);
        driver.press(Qt::Key_1);
        driver.press(Qt::Key_Return);
        QCOMPARE(classesOf(driver, first), ClassSet{2});
        const ItemId second = driver.shownItem();
        driver.press(Qt::Key_Return);
        QCOMPARE(classesOf(driver, second), ClassSet{});
        QCOMPARE(driver.window.workspace().status().counts.labeled, 5U);
    }

    void aProjectBecomesOneOfSetsAndReviewAddsAClassToMany()
    {
        Driver driver;
        startNotes(driver, 40);
        const ItemId first = driver.shownItem();
        driver.press(Qt::Key_1);
        driver.trigger("Allow Several Classes for Each Item");
        driver.find<QAbstractButton>("allowSeveral")->click();
        driver.focusWindow();
        driver.settle();

        driver.press(Qt::Key_F, Qt::ControlModifier);
        driver.press(Qt::Key_Return);
        driver.press(Qt::Key_A, Qt::ControlModifier);
        driver.press(Qt::Key_2);
        QCOMPARE(classesOf(driver, first), (ClassSet{0, 1}));
        QCOMPARE(classesOf(driver, (first + 1) % 40), ClassSet{1});
        driver.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(classesOf(driver, first), ClassSet{0});
        QCOMPARE(classesOf(driver, (first + 1) % 40), ClassSet{-1});
    }
};

const Suite<SetsWindowTest> setsWindowTest;

} // namespace plateau::test

#include "SetsWindowTest.moc"
