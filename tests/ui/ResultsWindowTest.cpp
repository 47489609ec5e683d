#include "tests/support/Suite.h"
#include "tests/ui/Driver.h"
#include "ui/report/ResultsPage.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDialog>
#include <QFile>
#include <QPushButton>

namespace plateau::test {

class ResultsWindowTest : public QObject
{
    Q_OBJECT

private slots:
    void aSurveyEndsAsAPastedTable()
    {
        // A quarter of the complaints are about delays: a half in the north, and none in the south.
        Driver driver;
        QFile survey(driver.path("survey.csv"));
        QVERIFY(survey.open(QIODevice::WriteOnly));
        survey.write("complaint,region\n");
        for (int row = 0; row < 80; ++row)
            survey.write(QString("%1 on trip number %2,%3\n")
                             .arg(row % 4 == 0 ? "the train was late" : "my seat was dirty")
                             .arg(row)
                             .arg(row % 2 == 0 ? "north" : "=south")
                             .toUtf8());
        survey.close();
        driver.import(survey.fileName(), {"delay", "other"});
        driver.trigger("Goal");
        driver.find<QComboBox>("goal")->setCurrentText("Measure how common each class is");
        driver.find<QDialog>()->accept();
        driver.focusWindow();
        driver.settle();
        while (driver.window.workspace().current())
            driver.press(driver.shownItem() % 4 == 0 ? Qt::Key_1 : Qt::Key_2);

        driver.press(Qt::Key_3, Qt::ControlModifier);
        driver.find<QComboBox>("resultsColumn")->setCurrentText("region");
        Driver::waitFor([&] { return !driver.window.resultsPage().results().groups.empty(); }, "the groups");
        driver.find<QPushButton>("copyTable")->click();
        const QStringList lines = QApplication::clipboard()->text().split('\n');
        QCOMPARE(lines.at(0), "Class\tAll items\t'=south\tnorth\t'=south minus north");
        QCOMPARE(lines.at(1), "delay\t25.0%\t0.0%\t50.0%\t-50.0");
        QVERIFY(driver.text("methodsText").contains("the figures are exact"));

        for (const auto& [name, start] : {std::pair{"r.xlsx", "PK"},
                                          {"r.csv", "region,class,estimate"},
                                          {"r.svg", "<?xml"},
                                          {"r.png", "\x89PNG"},
                                          {"r.pdf", "%PDF"}}) {
            driver.find<QPushButton>("exportResults")->click();
            driver.chooseFile(driver.path(name));
            QFile written(driver.path(name));
            QVERIFY2(written.open(QIODevice::ReadOnly) && written.readAll().startsWith(start), name);
        }
    }
};

const Suite<ResultsWindowTest> resultsWindowTest;

} // namespace plateau::test

#include "ResultsWindowTest.moc"
