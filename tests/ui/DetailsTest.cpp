#include "core/wording/AdviceText.h"
#include "tests/support/Suite.h"
#include "tests/ui/Driver.h"
#include "ui/charts/CurvesPanel.h"
#include "ui/details/DetailsPage.h"

#include <QAbstractButton>
#include <QTableView>

namespace plateau::test {

class DetailsTest : public QObject
{
    Q_OBJECT

    /// Labels 40 of 200 points in two far clusters, with a budget of 20 among the rules.
    static void labelPastTheStop(Driver& driver)
    {
        QByteArray csv = "x\n";
        for (int i = 0; i < 200; ++i)
            csv += QByteArray::number(i % 2 * 50 + i / 100.0) + '\n';
        driver.import(driver.write("points.csv", csv), {"low", "high"});
        QVERIFY(driver.window.workspace().setSettings({.rules = {"auto", "budget"}, .budget = 20}));
        for (int i = 0; i < 40; ++i)
            driver.press(Qt::Key_1 + driver.shownItem() % 2);
    }

private slots:
    void chartsMarkEveryRule()
    {
        CurvesPanel panel;
        panel.setReadout(readoutOf({.accuracySample = 9,
                                    .accuracy = {{50, wilson(8, 9)}},
                                    .stability = {"ms", {{50, 2, 1}}},
                                    .rules = {{"auto", {}, 30}, {"sp", {}, 45}, {"ou"}},
                                    .advice = {.stopAt = 30, .rule = "auto"},
                                    .testFile = true,
                                    .etaTunedAt = 40}));
        QCOMPARE(panel.accuracyData().markers.size(), 2U);
        QCOMPARE(panel.accuracyData().markers[1].name, "Stable predictions at 45");
        QVERIFY(panel.accuracyData().subtitle.contains("larger test file"));
        QVERIFY(panel.stabilityData().explanation.contains("tuned on 40 labels"));
        QCOMPARE(panel.stabilityData().lines[1].points.size(), 3);
    }

    void detailsShowTheChecksAndTheSelectedRule()
    {
        Driver driver;
        labelPastTheStop(driver);
        driver.press(Qt::Key_D, Qt::ControlModifier);
        QVERIFY(driver.shows("detailsPage"));
        const QAbstractItemModel* matrix = driver.find<QTableView>("confusionTable")->model();
        const Counts counts = driver.window.workspace().status().counts;
        QVERIFY(counts.checks > 0);
        QCOMPARE(matrix->index(0, 0).data().toInt() + matrix->index(1, 1).data().toInt(), int(counts.checks));
        driver.press(Qt::Key_Down);
        QCOMPARE(driver.window.detailsPage().ruleData().title, "Budget");
        driver.press(Qt::Key_1);
        QCOMPARE(driver.window.workspace().status().counts.labeled, 40U);
        driver.press(Qt::Key_Escape);
        driver.press(Qt::Key_1);
        QCOMPARE(driver.window.workspace().status().counts.labeled, 41U);
    }

    void theStopOutlivesSaveAsAndReopening()
    {
        Driver driver;
        labelPastTheStop(driver);
        Workspace& workspace = driver.window.workspace();
        workspace.saveAs(driver.path("copy.plateau"));
        QVERIFY(driver.window.windowTitle().startsWith("copy"));
        driver.press(Qt::Key_1 + driver.shownItem() % 2);
        workspace.close();
        workspace.open(driver.path("copy.plateau"));
        driver.settle();
        QCOMPARE(workspace.status().counts.labeled, 41U);
        QVERIFY(workspace.status().advice.advisesStop() && driver.shows("offerExport"));
        QCOMPARE(Project(driver.path("points.plateau")).status().counts.labeled, 40U);
    }
};

const Suite<DetailsTest> detailsTest;

} // namespace plateau::test

#include "DetailsTest.moc"
