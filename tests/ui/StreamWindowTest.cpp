#include "tests/project/StreamRowsFile.h"
#include "tests/support/Suite.h"
#include "tests/ui/Driver.h"
#include "ui/charts/CurveChart.h"
#include "ui/labeling/LabelPage.h"
#include "ui/session/StreamSession.h"
#include "ui/stream/StreamDialog.h"
#include "ui/stream/StreamPanel.h"
#include "ui/window/Opener.h"

#include <QApplication>
#include <QCheckBox>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace plateau::test {

class StreamWindowTest : public QObject
{
    Q_OBJECT

    using Rows = StreamRowsFile;

    static const StreamProject& project(Driver& driver)
    {
        return driver.window.stream().session()->project();
    }

    static void start(Driver& driver, const QByteArray& rows, bool follows)
    {
        driver.press(Qt::Key_T, Qt::ControlModifier);
        driver.find<QCheckBox>("streamFollows")->setChecked(follows);
        accept(driver, driver.write("rows.csv", rows));
    }

    static void accept(Driver& driver, const QString& source)
    {
        driver.find<QLineEdit>("streamSource")->setText(source);
        driver.find<QPlainTextEdit>("streamClasses")->setPlainText("low\nhigh");
        driver.find<StreamDialog>()->accept();
        if (!driver.window.stream().session())
            throw Error("The stream did not open.");
        driver.window.activateWindow();
        Driver::waitFor([&] { return QApplication::activeWindow() == &driver.window; }, "the window");
    }

    static void answer(Driver& driver, int count, const std::function<int(ItemId)>& classOf = Rows::classOf)
    {
        const auto halted = [&] { return project(driver).phase() != StreamPhase::Passing; };
        for (Driver::waitFor(halted, "a question"); count > 0 && project(driver).question(); --count) {
            driver.press(Qt::Key_1 + classOf(project(driver).question()->id));
            Driver::waitFor(halted, "a question");
        }
    }

    static QString shownNumber(Driver& driver)
    {
        return driver.find<LabelPage>()->findChild<QLabel*>("itemNumber")->text();
    }

private slots:
    void labelsUndoesResumesAndExportsByKeys()
    {
        Driver driver;
        start(driver, Rows::rows(0, 600), false);
        QCOMPARE(driver.window.windowTitle(), "rows-stream — Plateau");
        answer(driver, 15);
        const QString asked = shownNumber(driver);
        const std::string before = project(driver).learner().save();
        answer(driver, 1);
        QVERIFY(shownNumber(driver) != asked);
        driver.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(shownNumber(driver), asked);
        QVERIFY(project(driver).learner().save() == before);

        driver.press(Qt::Key_W, Qt::ControlModifier);
        QVERIFY(!driver.window.stream().session());
        driver.window.opener().open(driver.path("rows-stream.plateau"));
        QCOMPARE(shownNumber(driver), asked);
        driver.press(Qt::Key_Y, Qt::ControlModifier);
        QCOMPARE(project(driver).record().tally.labeled, 16U);
        answer(driver, 0);
        driver.press(Qt::Key_Delete);
        QCOMPARE(project(driver).record().tally.skipped, 1U);
        QCOMPARE(driver.exportLabels(false).table.rowCount(), 16U);

        const CurveChart* chart = driver.find<CurveChart>("marginChart");
        Driver::waitFor([chart] { return chart->chartData().lines[1].points.size() == 17; },
                        "the asked margins");
    }

    void theWindowFitsASmallScreen()
    {
        Driver driver;
        QVERIFY(driver.window.minimumSizeHint().height() <= 720);
        start(driver, Rows::rows(0, 20), false);
        answer(driver, 2);
        QVERIFY(driver.window.minimumSizeHint().height() <= 720);
        QVERIFY(driver.window.minimumSizeHint().width() <= 1280);
    }

    void marksStabilityAndDriftOnTextsInJsonLines()
    {
        const auto isRain = [](ItemId item) { return item % 3 == 0; };
        QByteArray lines;
        for (ItemId item = 0; item < 4000; ++item)
            lines += fmt::format(R"({{"text": "{} on day {}"}})"
                                 "\n",
                                 isRain(item) ? "cold heavy rain" : "warm bright sun", item % 7)
                         .c_str();
        Driver driver;
        driver.press(Qt::Key_T, Qt::ControlModifier);
        driver.find<QCheckBox>("streamGuard")->setChecked(true);
        accept(driver, driver.write("days.jsonl", lines));
        const auto marks = [&](const QString& text) {
            return std::ranges::any_of(
                driver.window.findChildren<CurveChart*>(), [&](const CurveChart* chart) {
                    return std::ranges::any_of(chart->chartData().markers, [&](const auto& marker) {
                        return marker.name.startsWith(text);
                    });
                });
        };

        const StreamTally& tally = project(driver).record().tally;
        while (tally.stableAt == 0 && tally.seen < 2000)
            answer(driver, 1, isRain);
        QTRY_VERIFY(marks("Stable at"));
        QVERIFY(!marks("Drift"));
        while (tally.driftAt == 0 && tally.seen < 4000)
            answer(driver, 1, std::not_fn(isRain));
        QTRY_VERIFY(marks("Drift"));
    }

    void pausesWaitsAndReportsBadLines()
    {
        Driver driver;
        start(driver, Rows::rows(0, 12), true);
        answer(driver, 12);
        QVERIFY(driver.text("streamPhase").startsWith("Waiting for more rows"));
        driver.press(Qt::Key_Space);
        Rows::write(driver.path("rows.csv"), "x,y\n" + Rows::rows(12, 14));
        QTest::qWait(400);
        QVERIFY(driver.text("streamPhase").startsWith("Paused"));
        QCOMPARE(project(driver).record().badLines, 0U);
        driver.press(Qt::Key_Space);
        answer(driver, 2);
        QCOMPARE(project(driver).record().tally.seen, 14U);
        QVERIFY(driver.shows("streamBadLines"));
    }

    void aThresholdOverAScatterIsNotFilled()
    {
        CurveChart chart;
        chart.setData(
            {.lines = {{"Asked", {{5, 0.5}}, ChartData::Style::Points, {}, Qt::red},
                       {"Threshold", {{0, 1}, {1, 0}, {10, 0}}, ChartData::Style::Dashed, {}, Qt::black}},
             .legend = true});
        const QImage image = chart.grab().toImage();
        int red = 0;
        for (int y = 0; y < image.height(); ++y) {
            for (int x = 0; x < image.width(); ++x)
                red += qRed(image.pixel(x, y)) > qGreen(image.pixel(x, y)) + 100 ? 1 : 0;
        }
        QVERIFY2(red > 0 && red < 500, qPrintable(QString::number(red)));
    }

    void aFailedWriteKeepsTheItem()
    {
        Driver driver;
        start(driver, Rows::rows(0, 100), false);
        answer(driver, 3);
        const QString asked = shownNumber(driver);
        QVERIFY(QFile::rename(driver.path("rows-stream.plateau"), driver.path("away")));
        driver.press(Qt::Key_1);
        QVERIFY(driver.shows("streamProblem"));
        QCOMPARE(shownNumber(driver), asked);
        QVERIFY(QFile::rename(driver.path("away"), driver.path("rows-stream.plateau")));
        driver.press(Qt::Key_1);
        QVERIFY(!driver.shows("streamProblem"));
        QCOMPARE(project(driver).record().tally.labeled, 4U);
    }
};

const Suite<StreamWindowTest> streamWindowTest;

} // namespace plateau::test

#include "StreamWindowTest.moc"
