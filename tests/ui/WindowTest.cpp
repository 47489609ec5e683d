#include "tests/support/Suite.h"
#include "tests/ui/Notes.h"
#include "ui/session/Autoplay.h"
#include "ui/session/RecentProjects.h"
#include "ui/window/Opener.h"

#include <QAbstractButton>
#include <QKeyEvent>

namespace plateau::test {

class WindowTest : public QObject
{
    Q_OBJECT

    static Counts counts(Driver& driver) { return driver.window.workspace().status().counts; }

private slots:
    void keysLabelAndTheFileKeepsIt()
    {
        Driver driver;
        startNotes(driver, 60);
        const ItemId first = driver.shownItem();
        QVERIFY(driver.cardText().endsWith(' ' + QString::number(first)));
        driver.press(Qt::Key_2);
        const ItemId second = driver.shownItem();
        driver.press(Qt::Key_1, Qt::KeypadModifier);
        driver.press(Qt::Key_3);
        QVERIFY(driver.text("counts").startsWith("2 labeled"));
        QCOMPARE(driver.text("recentLabels"), "Latest first: fruit · tool");

        driver.press(Qt::Key_W, Qt::ControlModifier);
        const Project saved(driver.path("notes.plateau"));
        QCOMPARE(classOf(saved, first), "tool");
        QCOMPARE(classOf(saved, second), "fruit");
        QCOMPARE(saved.status().counts.labeled, 2U);
        QCOMPARE(recentProjects().value(0), driver.path("notes.plateau"));
    }

    void aHeldKeyLabelsOnce()
    {
        Driver driver;
        startNotes(driver, 60);
        driver.press(Qt::Key_1);
        for (const Qt::Key key : {Qt::Key_1, Qt::Key_Space, Qt::Key_Delete, Qt::Key_Backspace})
            QTest::simulateEvent(driver.window.focusWidget(), true, key, {}, {}, true);
        QCOMPARE(counts(driver).labeled, 1U);
        QCOMPARE(counts(driver).later + counts(driver).excluded, 0U);
    }

    void undoBringsTheItemBack()
    {
        Driver driver;
        startNotes(driver, 60);
        const ItemId item = driver.shownItem();
        driver.press(Qt::Key_1);
        driver.press(Qt::Key_Backspace);
        QCOMPARE(driver.shownItem(), item);
        QCOMPARE(counts(driver).labeled, 0U);
        driver.press(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(classOf(driver.window.workspace().project(), item), "fruit");
        driver.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(counts(driver).labeled, 0U);
    }

    void laterComesLastAndThenItIsFinished()
    {
        Driver driver;
        startNotes(driver, 8);
        const ItemId putOff = driver.shownItem();
        driver.press(Qt::Key_Space);
        driver.press(Qt::Key_Delete);
        for (int i = 0; i < 6; ++i)
            answerNote(driver);
        QCOMPARE(driver.shownItem(), putOff);
        answerNote(driver);
        QCOMPARE(driver.text("cardHeadline"), "All done");
        QVERIFY(driver.shows("offerExport"));
        QCOMPARE(driver.exportLabels(false).table.rowCount(), 7U);
    }

    void reopeningGivesTheSameItemAndCurves()
    {
        Driver driver;
        startNotes(driver, 120);
        for (int i = 0; i < 23; ++i)
            answerNote(driver);
        const ItemId item = driver.shownItem();
        const auto history = driver.window.workspace().project().history();
        const QString advice = driver.text("adviceHeadline");
        QVERIFY(history.back().fitted);
        driver.press(Qt::Key_W, Qt::ControlModifier);
        driver.window.opener().open(driver.path("notes.plateau"));
        driver.settle();
        QCOMPARE(driver.shownItem(), item);
        QCOMPARE(driver.text("adviceHeadline"), advice);
        QVERIFY(driver.window.workspace().project().history() == history);
    }

    void checkItemsLookLikeAnyOther()
    {
        Driver driver;
        startNotes(driver, 120);
        const QString remark = driver.text("itemRemark");
        driver.press(Qt::Key_K, Qt::ControlModifier);
        for (int i = 0; i < 20; ++i) {
            QCOMPARE(driver.text("itemRemark"), remark);
            answerNote(driver);
        }
        QCOMPARE(counts(driver).checks, 12U); // The whole reserve: a tenth of the items.
    }

    void aFailedWriteKeepsTheItem()
    {
        Driver driver;
        startNotes(driver, 60);
        const ItemId item = driver.shownItem();
        // A folder in the journal's place makes writing fail, even for root.
        const QString obstacle = driver.path("notes.plateau-journal");
        QVERIFY(QDir().mkdir(obstacle));
        driver.press(Qt::Key_2);
        QVERIFY(driver.shows("problemBanner"));
        QCOMPARE(driver.text("saveState"), "Last change not saved");
        QCOMPARE(driver.shownItem(), item);

        QVERIFY(QDir().rmdir(obstacle));
        driver.find<QWidget>("problemBanner")->findChild<QAbstractButton*>()->click();
        QVERIFY(!driver.shows("problemBanner"));
        QCOMPARE(classOf(driver.window.workspace().project(), item), "tool");
        QVERIFY(driver.shownItem() != item);
    }

    void aDeletedProjectIsRescuedBySaveAs()
    {
        Driver driver;
        startNotes(driver, 60);
        const ItemId first = driver.shownItem();
        driver.press(Qt::Key_1);
        const ItemId second = driver.shownItem();
        QVERIFY(QFile::remove(driver.path("notes.plateau")));
        driver.press(Qt::Key_2);
        QVERIFY(driver.find<QWidget>("problemBanner")->accessibleDescription().contains("notes.plateau"));
        QCOMPARE(driver.shownItem(), second);

        driver.find<QWidget>("problemBanner")->findChildren<QAbstractButton*>().back()->click();
        driver.chooseFile(driver.path("rescued.plateau"));
        QVERIFY(!driver.shows("problemBanner"));
        driver.press(Qt::Key_W, Qt::ControlModifier);
        const Project saved(driver.path("rescued.plateau"));
        QCOMPARE(classOf(saved, first), "fruit");
        QCOMPARE(classOf(saved, second), "tool");
    }

    void aProjectInUseIsRefused()
    {
        Driver first;
        startNotes(first, 20);
        Driver second;
        second.window.opener().open(first.path("notes.plateau"));
        QVERIFY(second.shows("errorBanner"));
        QVERIFY(!second.window.workspace().isOpen());
    }

    void typingFindsAClassWithNoKey()
    {
        Driver driver;
        driver.import(driver.write("notes.csv", notes(40)),
                      QString("ant bee cat dog eel fox gnu hen ibis jay yak2 yak").split(' '));
        const Project& project = driver.window.workspace().project();
        const auto type = [&](std::initializer_list<Qt::Key> keys) {
            const ItemId item = driver.shownItem();
            for (const Qt::Key key : keys)
                driver.press(key);
            return classOf(project, item);
        };
        QCOMPARE(type({Qt::Key_Y, Qt::Key_A, Qt::Key_K, Qt::Key_Return}), "yak");
        QCOMPARE(type({Qt::Key_K, Qt::Key_2, Qt::Key_Return}), "yak2");
        QCOMPARE(type({Qt::Key_Q, Qt::Key_Escape}), "");
        QCOMPARE(type({Qt::Key_0}), "jay");
    }

    void aReplayAnswersFromTheFileAndLeavesNothing()
    {
        Driver driver;
        startNotes(driver, 20);
        Autoplay& replay = driver.window.autoplay();
        driver.window.opener().watchFile(driver.write("labeled.csv", notes(200, true)));
        Driver::waitFor([&] { return replay.active(); }, "the replay");
        replay.setRate(100);
        Driver::waitFor([&] { return replay.paused(); }, "the stop");
        driver.settle();
        QCOMPARE(driver.text("adviceHeadline"), "You can stop");

        const Project& project = driver.window.workspace().project();
        for (const Mark& mark : project.labels().marks())
            QCOMPARE(classOf(project, mark.item), mark.item % 2 == 0 ? "FRUIT" : "TOOL");
        QCOMPARE(driver.cardText().toStdString(), project.cells(driver.shownItem()).front());
        const std::size_t labeled = counts(driver).labeled;
        driver.press(Qt::Key_1);
        QCOMPARE(counts(driver).labeled, labeled);
        driver.press(Qt::Key_Space);
        QVERIFY(!replay.paused());

        const QString temporary = project.path();
        driver.press(Qt::Key_Escape);
        QVERIFY(!QFile::exists(temporary));
        QCOMPARE(driver.window.workspace().project().path(), driver.path("notes.plateau"));
        QCOMPARE(counts(driver).labeled, 0U);
    }

    void aReplayNeedsLabels()
    {
        Driver driver;
        driver.window.opener().watchFile(driver.write("notes.csv", notes(20)));
        Driver::waitFor([&] { return driver.shows("errorBanner"); }, "the refusal");
        QVERIFY(
            driver.find<QWidget>("errorBanner")->accessibleDescription().contains("notes.csv has no label"));
    }
};

const Suite<WindowTest> windowTest;

} // namespace plateau::test

#include "WindowTest.moc"
