#include "core/lab/GridFile.h"
#include "core/lab/GridRunner.h"
#include "tests/support/Suite.h"
#include "tests/ui/Driver.h"
#include "ui/charts/CurveChart.h"
#include "ui/lab/GridForm.h"
#include "ui/lab/LabPage.h"
#include "ui/widgets/SortedTable.h"
#include "ui/window/WelcomePage.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QDialog>
#include <QDir>
#include <QListWidget>
#include <QSpinBox>

namespace plateau::test {

class LabTest : public QObject
{
    Q_OBJECT

    static LabPage& enter(Driver& driver, int repeats)
    {
        driver.press(Qt::Key_4, Qt::ControlModifier);
        driver.find<QSpinBox>("labRepeats")->setValue(repeats);
        return *driver.find<LabPage>();
    }

    static void finish(LabPage& page)
    {
        Driver::waitFor([&] { return !page.session().busy(); }, "the lab");
    }

    static void runToTheEnd(Driver& driver)
    {
        driver.press(Qt::Key_R, Qt::ControlModifier);
        finish(*driver.find<LabPage>());
    }

    static const ChartData& chart(Driver& driver) { return driver.find<CurveChart>("labChart")->chartData(); }
    static auto curveCount(Driver& driver)
    {
        return std::ranges::count(chart(driver).lines, ChartData::Style::Solid, &ChartData::Line::style);
    }

private slots:
    void init() { QDir(LabSession::scratchFolder()).removeRecursively(); }

    void runsCancelsResumesAndReopens()
    {
        Driver driver;
        LabPage& page = enter(driver, 12);
        const LabSession::Results& results = page.session().results();
        const auto* run = driver.find<QAbstractButton>("labRun");
        QVERIFY(page.isVisible());
        QVERIFY(chart(driver).isEmpty());

        driver.press(Qt::Key_Return);
        QCOMPARE(run->text(), "Cancel");
        Driver::waitFor([&] { return results.done > 0 || !page.session().busy(); }, "a first run");
        driver.press(Qt::Key_Return);
        finish(page);
        QCOMPARE(driver.text("labNotice"), "");
        QVERIFY(!chart(driver).isEmpty());
        QCOMPARE(loadResults(results.folder).runs.size(), results.done);

        // However far the run got, the copy lacks a run to resume with.
        const QString folder = driver.path("results");
        QCOMPARE(runGrid(results.grid, folder, {0, 8}).ran, 3U);
        page.session().open(folder);
        finish(page);
        QCOMPARE(run->text(), "Resume");
        QCOMPARE(driver.text("labStatus"), "3 of 24 runs done");
        runToTheEnd(driver);
        QCOMPARE(driver.text("labStatus"), "24 of 24 runs done");
        QCOMPARE(loadResults(folder).runs.size(), 24U);
        QCOMPARE(curveCount(driver), 2);
        QCOMPARE(chart(driver).lines.at(1).name, "Random");
        const QList<QPointF> curve = chart(driver).lines.front().points;
        const ChartData::Line best =
            *std::ranges::find(chart(driver).lines, "Best point", &ChartData::Line::name);
        const auto after = std::ranges::lower_bound(curve, best.points.front().x(), {}, &QPointF::x);
        QCOMPARE_GE(best.points.front().y(), std::min(after->y(), (after - 1)->y()));
        QCOMPARE_LE(best.points.front().y(), std::max(after->y(), (after - 1)->y()));
        const QString flags = driver.find<CurveChart>("labChart")->accessibleDescription();
        for (const char* name : {"Best point", "Forecast gain", "Model stability", "Stable predictions"})
            QVERIFY2(flags.contains(name), name);
        QCOMPARE(driver.find<QTableView>("labTable")->model()->rowCount(), 2 * (7 + 2));

        page.saveGrid(driver.path("grid.json"));
        QVERIFY(readGrid(driver.path("grid.json")) == results.grid);
        QVERIFY(QDir().mkpath(driver.path("far/away")));
        page.session().saveAs(driver.path("far/away/copy"));
        finish(page);
        QCOMPARE(runGrid(readGrid(driver.path("grid.json")), driver.path("far/away/copy")).kept, 24U);

        Driver other;
        LabPage& reopened = enter(other, 1);
        reopened.session().open(driver.path("far/away/copy"));
        finish(reopened);
        QVERIFY(reopened.form().grid() == results.grid);
        QCOMPARE(chart(other).lines.front().points, chart(driver).lines.front().points);
    }

    void oneMoreMethodRunsOnlyWhatIsNewAndIsRanked()
    {
        Driver driver;
        const LabSession::Results& results = enter(driver, 3).session().results();
        runToTheEnd(driver);
        const std::vector<RunResult> before = loadResults(results.folder).runs;
        QCOMPARE(before.size(), 6U);

        driver.find<QAbstractButton>("sampler-emc")->click();
        runToTheEnd(driver);
        QCOMPARE(driver.text("labStatus"), "9 of 9 runs done");
        // A run that was made again would have taken another time.
        const std::vector<RunResult> after = loadResults(results.folder).runs;
        for (const RunResult& run : before)
            QCOMPARE(std::ranges::count(after, run.seconds, &RunResult::seconds), 1);
        QCOMPARE(curveCount(driver), 3);
        QCOMPARE(driver.find<QTableView>("labStandings")->model()->rowCount(), 3);
    }

    void comparesStreamLearnersAndExports()
    {
        Driver driver;
        LabPage& page = enter(driver, 2);
        driver.find<QComboBox>("labProtocol")->setCurrentText("Stream");
        QVERIFY(!driver.shows("rule-ms"));
        driver.find<QAbstractButton>("learner-dkm")->click();
        runToTheEnd(driver);
        QCOMPARE(driver.text("labStatus"), "6 of 6 runs done");
        QCOMPARE(curveCount(driver), 3);

        page.session().exportReport(driver.path("out"), "markdown");
        finish(page);
        QFile report(driver.path("out/report.md"));
        QVERIFY2(report.open(QIODevice::ReadOnly), qPrintable(driver.text("labNotice")));
        QVERIFY(report.readAll().contains("dkm"));

        page.session().saveAs(driver.path({}));
        finish(page);
        QVERIFY(driver.text("labNotice").contains("in use"));
    }

    void choosesTheColumnsOfADataSet()
    {
        Driver driver;
        LabPage& page = enter(driver, 1);
        driver.find<QAbstractButton>("labRemove")->click();
        page.form().addData({driver.write("two.csv", "x,side,label\n1.5,l,a\n2.5,r,b\n0.5,l,b\n2.5,r,a\n")});
        driver.find<QAbstractButton>("labOptions")->click();
        auto* dialog = page.findChild<QDialog*>();
        auto* label = dialog->findChild<QComboBox*>("labLabelColumn");
        Driver::waitFor([&] { return label->isEnabled(); }, "the columns");
        QCOMPARE(label->currentText(), "label");
        label->setCurrentText("side");
        dialog->findChild<QListWidget*>("labColumns")->item(2)->setCheckState(Qt::Unchecked);
        dialog->findChild<QDoubleSpinBox*>("labEta")->setValue(0.25);
        dialog->accept();
        page.saveGrid(driver.path("grid.json"));
        const GridData saved = readGrid(driver.path("grid.json")).data.at(0);
        QVERIFY(saved.labelColumn == "side" && saved.eta == 0.25 && saved.name.empty());
        QVERIFY(saved.ignoredColumns == std::vector<std::string>{"label"});
    }

    void showsErrorsInPlace()
    {
        Driver driver;
        LabPage& page = enter(driver, 1);
        driver.find<QAbstractButton>("labRemove")->click();
        runToTheEnd(driver);
        QVERIFY(driver.shows("labNotice"));
        page.form().addData({driver.path("gone.csv")});
        runToTheEnd(driver);
        QVERIFY(driver.text("labNotice").contains("gone.csv"));
        page.openGrid(driver.write("broken.json", "{"));
        QVERIFY(driver.text("labNotice").contains("broken.json"));
        QCOMPARE(driver.find<QAbstractButton>("labRun")->text(), "Run");
    }

    void closingKeepsFinishedRuns()
    {
        QString folder;
        {
            Driver driver;
            LabSession& session = enter(driver, 1000).session();
            driver.press(Qt::Key_Return);
            Driver::waitFor([&] { return session.results().done > 0 || !session.busy(); }, "a first run");
            folder = session.results().folder;
            driver.find<QAbstractButton>("showLabel")->click();
            QVERIFY(driver.find<WelcomePage>()->isVisible());
            QVERIFY(session.running());
        }
        QVERIFY(!loadResults(folder).runs.empty());
    }

    void keysLeaveTheProjectAlone()
    {
        Driver driver;
        driver.import(driver.write("points.csv", "x\n1\n2\n3\n4\n5\n6\n"), {"low", "high"});
        driver.press(Qt::Key_1);
        const ItemId item = driver.shownItem();
        enter(driver, 1);
        for (const int key : {Qt::Key_1, Qt::Key_Delete, Qt::Key_Backspace})
            driver.press(key);
        driver.press(Qt::Key_1, Qt::ControlModifier);
        QVERIFY(driver.shows("itemNumber"));
        QCOMPARE(driver.shownItem(), item);
    }

    void sortsByNumberAndStaysSorted()
    {
        SortedTable table("Table");
        const auto column = [&] {
            QStringList texts;
            for (int row = 0; row < table.model()->rowCount(); ++row)
                texts << table.model()->index(row, 0).data().toString();
            return texts.join(' ');
        };
        table.setContent({{"Size", {}}}, {{{"10", 10}}, {{"none", {}}}, {{"9", 9}}, {{"-20", -20}}});
        table.setCurrentIndex(table.model()->index(0, 0));
        QTest::keyClick(&table, Qt::Key_Return);
        QCOMPARE(column(), "-20 9 10 none");
        QTest::keyClick(&table, Qt::Key_Return);
        QCOMPARE(column(), "10 9 -20 none");
        table.setContent({{"Size", {}}}, {{{"2", 2}}, {{"100", 100}}, {{"30", 30}}});
        QCOMPARE(column(), "100 30 2");
    }
};

const Suite<LabTest> labTest;

} // namespace plateau::test

#include "LabTest.moc"
