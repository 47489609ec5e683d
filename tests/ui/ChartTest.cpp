#include "tests/support/Suite.h"
#include "ui/charts/ChartExport.h"
#include "ui/charts/ChartMath.h"
#include "ui/charts/CurveChart.h"
#include "ui/charts/CurvesPanel.h"
#include "ui/widgets/PathField.h"

#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QSpinBox>
#include <QTemporaryDir>

namespace plateau::test {

class ChartTest : public QObject
{
    Q_OBJECT

    static QStringList ticks(const ChartAxis& axis)
    {
        QStringList texts;
        for (const ChartAxis::Tick& tick : axis.ticks)
            texts.append(tick.text);
        return texts;
    }

private slots:
    void initTestCase() { QLocale::setDefault(QLocale::c()); }

    void ticksAreRound()
    {
        using enum ChartData::Scale;
        QCOMPARE(ticks(makeAxis({0, 230}, 5, Linear, false)).join(' '), "0 50 100 150 200");
        QCOMPARE(ticks(makeAxis({0.63, 0.97}, 4, Percent, true)).join(' '), "60% 70% 80% 90% 100%");
        QCOMPARE(ticks(makeAxis({1, 1}, 2, Percent, true)).join(' '), "90% 95% 100%");
        QCOMPARE(ticks(makeAxis({0.02, 7}, 5, Log, true)).join(' '), "0.01 0.1 1 10");
    }

    void thinningKeepsEndsAndSpikes()
    {
        QList<QPointF> points;
        for (int i = 0; i < 50'000; ++i)
            points.append({double(i), i == 31'337 ? 9.0 : 1.0});
        points[5].setY(qQNaN());
        const auto kept = thinPoints(points);
        QVERIFY(kept.size() <= 2000 && std::ranges::is_sorted(kept));
        for (const qsizetype index : {0, 31'337, 49'999})
            QVERIFY(std::ranges::binary_search(kept, index));
        QVERIFY(!std::ranges::binary_search(kept, 5));
    }

    void labelsThatWouldTouchMoveDown()
    {
        std::vector<LabelSlot> labels{{-20, 50}, {40, 50}, {190, 50}, {45, 20}};
        placeLabels(labels, 0, 200);
        QCOMPARE(labels[0].left, 0.0);
        QCOMPARE(labels[2].left, 150.0);
        QCOMPARE((QList{labels[0].row, labels[1].row, labels[2].row, labels[3].row}), (QList{0, 1, 0, 2}));
    }

    void panelSharesItsAxisMarkerAndProbe()
    {
        Status status;
        status.counts.labeled = 210;
        status.accuracySample = 60;
        status.accuracy = {{10, {0.6, 0.5, 0.7}}, {210, {0.91, 0.84, 0.95}}};
        status.stability = {"ms", {{10, 3, 1}, {210, 0.5, 1}}, 150};
        status.advice.stopAt = 200;
        CurvesPanel panel;
        panel.setReadout(readoutOf(status));
        auto* accuracy = panel.findChild<CurveChart*>("accuracyChart");
        QCOMPARE(accuracy->accessibleName(), "Accuracy 91% (84–95%) on 60 random items");
        QCOMPARE(panel.accuracyData().markers.at(0).x, 200.0);
        // The stop is not marked on a curve that did not decide it.
        QCOMPARE(panel.stabilityData().markers.size(), 1U);
        QCOMPARE(panel.stabilityData().markers.at(0).x, 150.0);
        QCOMPARE(panel.accuracyData().xRange->high, panel.stabilityData().xRange->high);
        QTest::keyClick(accuracy, Qt::Key_Home);
        QCOMPARE(accuracy->probeText(), "Items labeled: 10\nAccuracy: 60.0% (50.0%–70.0%)");
        QVERIFY(panel.findChild<CurveChart*>("stabilityChart")->probeText().contains("change: 3"));
    }

    void legendAndAxesShowTextAsItIs()
    {
        ChartData data{
            .xTitle = "<i>across", .yTitle = "<b>up", .yScale = ChartData::Scale::Percent, .legend = true};
        data.lines.push_back({"<img>&amp;", {{0, 0.25}, {1000, 0.5}}});
        const QTemporaryDir folder;
        exportChart(data, folder.filePath("c.svg"));
        QFile file(folder.filePath("c.svg"));
        QVERIFY(file.open(QIODevice::ReadOnly));
        const QByteArray svg = file.readAll();
        for (const char* text :
             {"&lt;i&gt;across", "&lt;b&gt;up", "&lt;img&gt;&amp;amp;", ">25%<", ">50%<", ">1000<"})
            QVERIFY2(svg.contains(text), text);
    }

    void theExportDialogSetsTheSizeAndTheTitle()
    {
        ChartData data{.title = "Usual"};
        data.lines.push_back({"a", {{0, 0.25}, {10, 0.5}}});
        const QTemporaryDir folder;
        QDialog* dialog = askToExportChart(nullptr, data);
        dialog->findChild<PathField*>()->setPath(folder.filePath("c.svg"));
        dialog->findChild<QLineEdit*>("chartTitle")->setText("Figure <1>");
        dialog->findChild<QSpinBox*>("chartWidth")->setValue(432);
        dialog->findChild<QSpinBox*>("chartHeight")->setValue(288);
        dialog->accept();
        QFile file(folder.filePath("c.svg"));
        QVERIFY(file.open(QIODevice::ReadOnly));
        const QByteArray svg = file.readAll();
        QVERIFY(svg.contains("Figure &lt;1&gt;") && !svg.contains("Usual"));
        QVERIFY(svg.contains("viewBox=\"0 0 432 288\""));
    }

    void aFigureAsWideAsAColumnNamesEveryCurve()
    {
        const QStringList names{"Uncertainty and exploration", "Uncertainty", "Expected model change",
                                "Query by committee",          "QUIRE",       "Random"};
        ChartData data{.xTitle = "Labels", .yScale = ChartData::Scale::Percent, .legend = true};
        for (int at = 0; at < names.size(); ++at)
            data.lines.push_back(
                {.name = names[at], .points = {{0, 0.5}, {900, 0.9 - 0.01 * at}}, .look = at});
        for (const char* stop : {"Best point", "Forecast gain"})
            data.lines.push_back({.name = stop, .points = {{90, 0.54}}, .style = ChartData::Style::Marks});
        const QTemporaryDir folder;
        QDialog* dialog = askToExportChart(nullptr, data);
        dialog->findChild<PathField*>()->setPath(folder.filePath("c.svg"));
        for (const auto& [box, value] :
             {std::pair("chartWidth", 252), {"chartHeight", 190}, {"chartFontSize", 8}})
            dialog->findChild<QSpinBox*>(box)->setValue(value);
        const QImage before = dialog->findChild<QLabel*>("chartPreview")->pixmap().toImage();
        dialog->findChild<QLineEdit*>("chartXTo")->setText("400");
        dialog->findChild<QListWidget*>("chartStops")->item(0)->setCheckState(Qt::Unchecked);
        QVERIFY(dialog->findChild<QLabel*>("chartPreview")->pixmap().toImage() != before);
        dialog->accept();
        QFile file(folder.filePath("c.svg"));
        QVERIFY(file.open(QIODevice::ReadOnly));
        const QString svg = file.readAll();
        for (const QString& text : names + QStringList{"Forecast gain", "0", "200", "400", "60%", "80%"})
            QVERIFY2(svg.contains('>' + text + '<'), qPrintable(text));
        QVERIFY(!svg.contains("Best point") && !svg.contains(">600<") && !svg.contains(u'…'));
    }

    void exportsWithNoWidget()
    {
        ChartData data{.title = "<50K", .legend = true};
        data.lines.push_back({"a,b", {{0, 0.25}, {10, 0.5}}, ChartData::Style::Solid, {}, Qt::red});
        const QTemporaryDir folder;
        const auto written = [&](const char* name) {
            exportChart(data, folder.filePath(name));
            QFile file(folder.filePath(name));
            return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
        };
        QVERIFY(written("c.svg").contains("&lt;50K"));
        QVERIFY(written("c.pdf").startsWith("%PDF"));
        QVERIFY(written("c.csv").contains("\"a,b\",10,0.5,,"));
        const QImage image = QImage::fromData(written("c.png"));
        bool lineCrossesMiddle = false;
        for (int y = 0; y < image.height(); ++y)
            lineCrossesMiddle |= image.pixelColor(image.width() / 2, y) == Qt::red;
        QVERIFY(lineCrossesMiddle);
        // The grid ends where the curve does, short of the edge.
        for (int y = 0; y < image.height(); ++y)
            QCOMPARE(image.pixelColor(image.width() - 12, y), QColor(Qt::white));
        PLATEAU_FAILS_WITH(written("c.gif"), ".png");
        PLATEAU_FAILS_WITH(written("missing/c.png"), "missing");
    }
};

const Suite<ChartTest> chartTest;

} // namespace plateau::test

#include "ChartTest.moc"
