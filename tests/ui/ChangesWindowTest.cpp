#include "tests/project/Clouds.h"
#include "tests/support/Suite.h"
#include "tests/ui/Notes.h"
#include "ui/dialogs/ClassesDialog.h"
#include "ui/window/Opener.h"

#include <QAbstractButton>
#include <QColorDialog>
#include <QComboBox>
#include <QDialog>
#include <QInputDialog>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTextEdit>
#include <QTreeWidget>

namespace plateau::test {

/// Changes to a running project: its classes, more data and other annotators.
class ChangesWindowTest : public QObject
{
    Q_OBJECT

    static QString message(Driver& driver)
    {
        Driver::waitFor([&] { return driver.shows("noteBanner") || driver.shows("errorBanner"); },
                        "the message");
        const QWidget* banner =
            driver.find<QWidget>(driver.shows("noteBanner") ? "noteBanner" : "errorBanner");
        driver.focusWindow();
        driver.settle();
        return banner->accessibleName() + ": " + banner->accessibleDescription();
    }

    static void add(Driver& driver, const QString& path)
    {
        driver.window.dismissMessages();
        driver.trigger("From a File");
        driver.chooseFile(path);
        Driver::waitFor(
            [&] { return driver.shows("addData") && driver.find<QAbstractButton>("addData")->isEnabled(); },
            "the data");
        driver.find<QAbstractButton>("addData")->click();
    }

    static QDialog* compare(Driver& driver, const QString& path)
    {
        driver.window.dismissMessages();
        driver.trigger("Merge a Copy");
        driver.chooseFile(path);
        Driver::waitFor(
            [&] { return driver.window.findChild<QDialog*>("mergeDialog") || driver.shows("errorBanner"); },
            "the comparison");
        return driver.window.findChild<QDialog*>("mergeDialog");
    }

    /// Labels the first items in the Review view, a key each.
    static void labelFromTheTop(Driver& driver, const QString& keys)
    {
        driver.press(Qt::Key_2, Qt::ControlModifier);
        driver.type(keys);
        driver.settle();
    }

private slots:
    void classesChangeAndChangeBack()
    {
        Driver driver;
        startNotes(driver, 20);
        labelFromTheTop(driver, "1212");
        const Project& project = driver.window.workspace().project();
        const std::vector<LabelClass> before = project.labels().classes();
        driver.press(Qt::Key_L, Qt::ControlModifier);
        const auto enter = [&](const char* name, const QString& text) {
            auto* field = driver.find<QLineEdit>(name);
            field->selectAll();
            QTest::keyClicks(field, text);
            QTest::keyClick(field, Qt::Key_Return);
        };
        const auto pick = [&](int row) {
            auto* list = driver.find<QTreeWidget>("classList");
            list->setCurrentItem(list->topLevelItem(row));
        };
        enter("newClass", "tool");
        QVERIFY(driver.text("notice").contains("already") && !driver.shows("problemBanner"));
        enter("newClass", "food");
        enter("className", "<eats>");
        enter("classKey", "2");
        driver.find<QAbstractButton>("classColour")->click();
        driver.find<QColorDialog>()->setCurrentColor(QColor(0x123456));
        driver.find<QColorDialog>()->accept();
        QVERIFY(project.labels().classes().back() == (LabelClass{2, "<eats>", "2", "#123456"}));
        QCOMPARE(project.labels().classes()[1].key, "3");

        pick(0);
        driver.find<QComboBox>("mergeInto")->setCurrentText("<eats>");
        driver.find<QAbstractButton>("mergeClass")->click();
        QCOMPARE(classOf(project, 2), "<eats>");
        driver.find<QAbstractButton>("removeClass")->click();
        QCOMPARE(driver.text("notice"), "“tool” is removed. Items that are unlabeled again: 2.");
        QCOMPARE(classOf(project, 1), "");

        for (int i = 0; i < 10; ++i)
            driver.find<QAbstractButton>("undoClasses")->click();
        QVERIFY(project.labels().classes() == before);
        QCOMPARE(project.status().counts.perClass, (std::vector<std::size_t>{2, 2}));
    }

    void fiftyClassesTakeLettersAndNames()
    {
        Driver driver;
        QStringList names;
        for (int i = 0; i < 50; ++i)
            names << QString("kind %1").arg(i);
        driver.import(driver.write("notes.csv", notes(20)), names);
        driver.window.workspace().edit([](Project& project) { project.setClassKey(30, "q"); });
        labelFromTheTop(driver, "qkind 49\r/d 27\r0");
        const Project& project = driver.window.workspace().project();
        for (ItemId item = 0; const char* name : {"kind 30", "kind 49", "kind 27", "kind 9"})
            QCOMPARE(classOf(project, item++), name);
    }

    void addedDataCanBeLabeledAndUndone()
    {
        Driver driver;
        startNotes(driver, 20);
        labelFromTheTop(driver, "12");
        const Workspace& workspace = driver.window.workspace();
        add(driver, driver.write("other.csv", "x,y\n1.5,2.5\n3.5,4.5\n"));
        QVERIFY(message(driver).startsWith("Nothing was added"));

        add(driver, driver.write("more.csv", notes(30)));
        QVERIFY(message(driver).startsWith("Added 10 items: Rows that the project already has: 20."));
        answerNote(driver);
        QCOMPARE(workspace.status().counts.labeled, 3U);
        driver.press(Qt::Key_2, Qt::ControlModifier);
        QVERIFY(driver.text("listSummary").startsWith("30 items"));
        driver.press(Qt::Key_Z, Qt::ControlModifier);
        driver.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(driver.text("saveState").startsWith("Undone: adding data"));
        QVERIFY(driver.text("listSummary").startsWith("20 items"));
    }

    void asksBeforeAModelIsExportedWithRows()
    {
        Settings settings;
        settings.model = "trees";
        settings.kernel = "rbf";
        const Clouds clouds({.settings = settings});
        Driver driver;
        driver.window.workspace().open(clouds.project());
        driver.settle();
        driver.trigger("Export Model");
        driver.chooseFile(driver.path("model.json"));
        Driver::waitFor([&] { return driver.window.findChild<QWidget*>("exportWithRows") != nullptr; },
                        "the question");
        QVERIFY(driver.shows("exportWithRows"));
        QVERIFY(!QFile::exists(driver.path("model.json")));
        driver.find<QAbstractButton>("exportWithRows")->click();
        QVERIFY(message(driver).startsWith("Exported"));
        QVERIFY(QFile::exists(driver.path("model.json")));
    }

    void theFileRemembersWhoLabels()
    {
        const Clouds clouds;
        {
            Driver driver;
            driver.window.workspace().open(clouds.project());
            driver.trigger("Your Name");
            driver.find<QInputDialog>()->setTextValue(" second ");
            driver.find<QInputDialog>()->accept();
            QVERIFY(driver.window.workspace().label(0));
        }
        const Project project(clouds.project());
        QCOMPARE(project.log().events().back().annotator, "second");
        QCOMPARE(project.annotator(), "second");
    }

    void sharesAreMergedAndConflictsSettled()
    {
        Driver driver;
        startNotes(driver, 40);
        driver.trigger("Share with Annotators");
        driver.find<QPlainTextEdit>("annotators")->setPlainText("first\nFirst");
        driver.find<QDialog>()->accept();
        QVERIFY(driver.text("notice").startsWith("Two annotators"));
        driver.find<QPlainTextEdit>("annotators")->setPlainText("first\n../second");
        driver.find<QDialog>()->accept();
        QVERIFY(message(driver).endsWith("notes-first.plateau, notes-second.plateau"));

        for (const auto& [file, keys] :
             {std::pair("notes-first.plateau", "1212"), {"notes-second.plateau", "12221"}}) {
            driver.window.opener().open(driver.path(file));
            labelFromTheTop(driver, keys);
        }
        driver.window.opener().open(driver.path("notes.plateau"));
        compare(driver, driver.path("notes-first.plateau"))->accept();
        QVERIFY(message(driver).startsWith("Merged"));
        QDialog* dialog = compare(driver, driver.path("notes-second.plateau"));
        // They agree on 3 of 4, and chance is (2·1 + 2·3) / 16.
        QVERIFY(driver.text("mergeKappa").startsWith("0.50"));
        dialog->accept();
        QVERIFY(message(driver).endsWith("Conflicts to settle: 1."));
        QVERIFY(driver.text("counts").contains("1 in conflict"));

        driver.find<QAbstractButton>("offer")->click();
        driver.settle();
        QCOMPARE(driver.shownItem(), 2);
        QVERIFY(driver.find<QTextEdit>("asideText")->toPlainText().contains("first: fruit"));
        driver.press(Qt::Key_1);
        QCOMPARE(classOf(driver.window.workspace().project(), 2), "fruit");
        QCOMPARE(driver.window.workspace().status().counts.conflicts, 0U);

        dialog = compare(driver, driver.path("notes-second.plateau"));
        QCOMPARE(driver.text("mergeLabels"), "0 items");
        dialog->reject();
        QVERIFY(!compare(driver, driver.path("notes.csv")));
    }
};

const Suite<ChangesWindowTest> changesWindowTest;

} // namespace plateau::test

#include "ChangesWindowTest.moc"
