#include "tests/support/Suite.h"
#include "tests/ui/Driver.h"
#include "tests/ui/Notes.h"
#include "ui/charts/CurveChart.h"
#include "ui/window/JoinCommands.h"

#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFile>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QTableView>

namespace plateau::test {

class GoalsWindowTest : public QObject
{
    Q_OBJECT

    static void chooseGoal(Driver& driver, const QString& goal)
    {
        driver.trigger("Goal");
        driver.find<QComboBox>("goal")->setCurrentText(goal);
        driver.find<QComboBox>("findClass")->setCurrentText("tool");
        driver.find<QDialog>()->accept();
        driver.focusWindow();
        driver.settle();
    }

    /// @return how many items were asked.
    static int labelToTheStop(Driver& driver)
    {
        int asked = 0;
        for (; !driver.window.workspace().status().advice.advisesStop() && asked < 1000; ++asked)
            answerNote(driver);
        return asked;
    }

private slots:
    void aSearchEndsWithEveryToolAndTheRestRanked()
    {
        Driver driver;
        startNotes(driver, 100);
        chooseGoal(driver, "Find all of a class");
        // Three more finds are ruled out once 35 of the 50 others are read: 15 × 14 × 13 / (50 × 49 × 48) <
        // 0.0256.
        const int asked = labelToTheStop(driver);
        QCOMPARE_GE(asked, 85);
        QCOMPARE_LE(asked, 89);
        QCOMPARE(driver.window.workspace().status().search->finds.size(), 50U);

        driver.press(Qt::Key_D, Qt::ControlModifier);
        QVERIFY(!driver.find<QTableView>("rulesTable")->isVisible());

        QCOMPARE(driver.find<CurveChart>("ruleChart")->chartData().title, "Left to find, at most");
        driver.press(Qt::Key_3, Qt::ControlModifier);
        Driver::waitFor([&] { return driver.shows("flowDiagram"); }, "the diagram");
        QVERIFY(driver.find<QWidget>("flowDiagram")->accessibleDescription().contains("retrieval (n = 50)"));
        driver.press(Qt::Key_Escape);

        const Table table = driver.exportLabels(false).table;
        QCOMPARE(table.rowCount(), 100U);
        QFile file(driver.path("export.csv"));
        QVERIFY(file.open(QIODevice::ReadOnly) && file.readLine().endsWith(",rank\n"));
        QVERIFY(table.cell(99, 0).starts_with("a ripe sweet apple"));
    }

    void anActionThatWouldCostTheStopCanBeCalledOff()
    {
        Driver driver;
        startNotes(driver, 400);
        chooseGoal(driver, "Label the whole set");
        labelToTheStop(driver);
        Workspace& workspace = driver.window.workspace();
        const auto answer = [&](const char* cause, bool goesAhead) {
            Driver::waitFor([&] { return qobject_cast<QMessageBox*>(QApplication::activeModalWidget()); },
                            "the warning");
            auto* box = driver.find<QMessageBox>();
            QVERIFY2(box->text().contains("98% of the labels agree") && box->text().contains(cause),
                     qPrintable(box->text()));
            (goesAhead ? box->findChild<QAbstractButton*>("acceptLoss") : box->button(QMessageBox::Cancel))
                ->click();
            QCoreApplication::processEvents();
        };

        JoinCommands::askToAddFile(driver.window);
        driver.chooseFile(driver.write("more.csv", "text\na new hammer\na new pear\n"));
        Driver::waitFor(
            [&] { return driver.find<QDialogButtonBox>()->button(QDialogButtonBox::Ok)->isEnabled(); },
            "the preview");
        driver.find<QDialog>()->accept();
        answer("the added items", false);
        QCOMPARE(workspace.status().counts.items, 400U);

        driver.trigger("Classes");
        for (const bool goesAhead : {false, true}) {
            QCOMPARE(workspace.status().wholeSet->certified, 0.98);
            driver.find<QLineEdit>("newClass")->setText("toy");
            driver.find<QPushButton>("addClass")->click();
            answer("the change of classes", goesAhead);
            QCOMPARE(workspace.classes().size(), goesAhead ? 3U : 2U);
        }
        driver.settle();
        QVERIFY(workspace.readout().advice.sentence.contains("set back by the change of classes. About"));
    }

    void theWholeSetIsLabeledByAPersonAndTheModel()
    {
        Driver driver;
        startNotes(driver, 400);
        chooseGoal(driver, "Label the whole set");
        const int asked = labelToTheStop(driver);
        QCOMPARE_LT(asked, 300);
        QCOMPARE(driver.window.workspace().status().wholeSet->certified, 0.98);

        const Table table = driver.exportLabels(false).table;
        QCOMPARE(table.rowCount(), 400U);
        // Read back, the model's labels stand in a column of their own.
        int byPerson = 0;
        for (std::size_t row = 0; row < table.rowCount(); ++row) {
            const bool isPersons = !table.cell(row, 1).empty();
            QCOMPARE(table.cell(row, isPersons ? 1 : 2), row % 2 == 0 ? "fruit" : "tool");
            byPerson += isPersons ? 1 : 0;
        }
        QCOMPARE(byPerson, asked);
    }
};

const Suite<GoalsWindowTest> goalsWindowTest;

} // namespace plateau::test

#include "GoalsWindowTest.moc"
