#include "core/wording/MethodsText.h"
#include "tests/support/Suite.h"
#include "tests/ui/Driver.h"
#include "ui/report/ProjectReport.h"

namespace plateau::test {

class ReportTest : public QObject
{
    Q_OBJECT

    static QByteArray contentOf(const QString& path)
    {
        QFile file(path);
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

private slots:
    void writesAPageThatStandsAlone()
    {
        Driver driver;
        QByteArray table = "x\n";
        for (int x = 0; x < 200; ++x)
            table += QByteArray::number(x + 0.5) + '\n';
        driver.import(driver.write("points.csv", table), {"<b>low", "high"});
        for (int count = 0; count < 20; ++count)
            driver.press(driver.shownItem() < 100 ? Qt::Key_1 : Qt::Key_2);

        driver.press(Qt::Key_P, Qt::ControlModifier);
        driver.chooseFile(driver.path("report.html"));
        const QString html = QString::fromUtf8(contentOf(driver.path("report.html")));
        QVERIFY(html.contains("Of 200 items, 20 were labeled into 2 classes"));
        QVERIFY(html.contains("Too few items were checked"));
        QVERIFY(html.contains("&lt;b&gt;low") && !html.contains("<b>low"));
        QVERIFY(html.count("src=\"data:image/png") >= 2);
        QCOMPARE(html.count("src="), html.count("src=\"data:"));

        driver.press(Qt::Key_P, Qt::ControlModifier);
        driver.chooseFile(driver.path("report.pdf"));
        const QByteArray pdf = contentOf(driver.path("report.pdf"));
        QVERIFY(pdf.startsWith("%PDF") && pdf.trimmed().endsWith("%%EOF") && pdf.contains("/Image"));

        QVERIFY_THROWS_EXCEPTION(Error, writeReport(html, driver.path("points.csv")));
        QVERIFY_THROWS_EXCEPTION(Error, writeReport(html, driver.path("no folder/report.pdf")));
        QCOMPARE(contentOf(driver.path("points.csv")), table);
    }

    void statesTheStopAndTheInterval()
    {
        Driver driver;
        driver.import(driver.write("points.csv", "x\n1.5\n2.5\n3.5\n"), {"low", "high"});
        const Snapshot project = driver.window.workspace().project().snapshot();
        Status status = driver.window.workspace().status();
        QVERIFY(
            methodsText(project, status)
                .endsWith("No stopping rule had advised a stop. The model’s performance was not measured."));

        status.advice = {.kind = Advice::Kind::Stop, .stopAt = 340, .rule = "auto"};
        status.accuracy = {{340, wilson(90, 100)}};
        status.accuracySample = 100;
        const QString text = methodsText(project, status);
        QVERIFY(text.contains("advised at 340 labels") && text.contains("less than 0.5 points of accuracy"));
        QVERIFY(text.contains("90.0% (95% interval 82.6% to 94.5%) on 100 randomly drawn items"));
    }
};

const Suite<ReportTest> reportTest;

} // namespace plateau::test

#include "ReportTest.moc"
