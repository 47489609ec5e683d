#include "tests/support/Suite.h"
#include "tests/ui/Notes.h"
#include "ui/review/ReviewPage.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>

namespace plateau::test {

class CodebookWindowTest : public QObject
{
    Q_OBJECT

    static void enterName(Driver& driver, const QString& name)
    {
        // The first letter moves the focus.
        driver.type(name.left(1));
        driver.type(name.mid(1));
        driver.press(Qt::Key_Return);
    }

private slots:
    void typingANewNameMakesTheClassButATypoDoesNot()
    {
        Driver driver;
        driver.import(driver.write("notes.csv", notes(40)), {});
        const Project& project = driver.window.workspace().project();
        const ItemId first = driver.shownItem();
        enterName(driver, "fresh fruit");
        QCOMPARE(classOf(project, first), "fresh fruit");
        driver.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(project.labels().classes().empty());
        QCOMPARE(driver.shownItem(), first);
        enterName(driver, "fruit");

        const ItemId second = driver.shownItem();
        enterName(driver, "friut");
        QCOMPARE(driver.shownItem(), second);
        driver.press(Qt::Key_Return);
        QCOMPARE(classOf(project, second), "fruit");
        enterName(driver, "Fruit.");
        QCOMPARE(project.labels().classes().size(), 1U);

        const ItemId fourth = driver.shownItem();
        enterName(driver, "fruity");
        driver.press(Qt::Key_Down);
        driver.press(Qt::Key_Return);
        QCOMPARE(classOf(project, fourth), "fruity");
    }

    void severalNewNamesAreOneAnswer()
    {
        Driver driver;
        driver.import(driver.write("notes.csv", notes(40)), {});
        Workspace& workspace = driver.window.workspace();
        workspace.setSettings(withTask(workspace.project().settings(), Task::MultiLabel));
        const ItemId first = driver.shownItem();
        for (const char* name : {"ripe", "slip", "sweet", "slip"})
            enterName(driver, name);
        QVERIFY(workspace.classes().empty());
        driver.press(Qt::Key_Return);
        QCOMPARE(workspace.project().labels().markOf(first).label.classes(), (ClassSet{0, 1}));
        QCOMPARE(workspace.classes().at(1).name, "sweet");
        driver.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(workspace.classes().empty());
    }

    void aThemeLabelsOnlyWhatIsTickedOnItsPage()
    {
        Driver driver;
        driver.import(driver.write("notes.csv", notes(400)), {});
        driver.trigger("Find Themes");
        auto* page = driver.find<QListWidget>("themeItems");
        Driver::waitFor([&] { return page->count() == 12; }, "the themes");
        for (int row = 0; row < page->count(); ++row)
            QVERIFY(page->viewport()->rect().contains(page->visualItemRect(page->item(row))));
        page->item(3)->setCheckState(Qt::Unchecked);
        driver.find<QComboBox>("themeClass")->setEditText("mine");
        for (int click = 0; click < 2; ++click)
            driver.find<QAbstractButton>("themeLabel")->click();
        Workspace& workspace = driver.window.workspace();
        QCOMPARE(workspace.project().labels().marks().size(), 11U);
        QCOMPARE(workspace.classes().at(0).name, "mine");
        driver.find<QAbstractButton>("themeUndo")->click();
        QVERIFY(workspace.classes().empty());
        QVERIFY(workspace.project().labels().marks().empty());
    }

    void splitsAClassAndShowsItsDefinition()
    {
        Driver driver;
        driver.import(driver.write("notes.csv", notes(40)), {"thing"});
        Workspace& workspace = driver.window.workspace();
        for (int answer = 0; answer < 30; ++answer)
            workspace.label(0);
        driver.trigger("Classes");
        driver.find<QPlainTextEdit>("classDefinition")->insertPlainText("Anything <else>.");
        driver.find<QLineEdit>("splitName")->setText("hammer");
        driver.find<QAbstractButton>("splitClass")->click();
        driver.focusWindow();
        Driver::waitFor([&] { return !driver.window.reviewPage().busy(); }, "the list");
        QVERIFY(driver.find<QTextEdit>("asideText")->toPlainText().contains("Anything <else>."));
        for (int moved = 0; moved < 5; ++moved)
            driver.press(Qt::Key_2);
        QCOMPARE(workspace.status().counts.perClass.at(1), 5U);
        for (const Mark& mark : workspace.project().labels().marks())
            QVERIFY(mark.item % 2 == 1 || mark.label == Label(0));
    }
};

const Suite<CodebookWindowTest> codebookWindowTest;

} // namespace plateau::test

#include "CodebookWindowTest.moc"
