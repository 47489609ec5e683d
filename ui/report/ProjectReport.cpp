#include "ui/report/ProjectReport.h"

#include "core/base/Error.h"
#include "core/io/files/AtomicFile.h"
#include "core/loop/Catalog.h"
#include "core/project/Snapshot.h"
#include "core/wording/AdviceText.h"
#include "ui/charts/ChartMath.h"
#include "ui/charts/ChartPainter.h"
#include "ui/charts/CurvesPanel.h"
#include "ui/report/MethodsText.h"
#include "ui/widgets/Controls.h"

#include <QBuffer>
#include <QCoreApplication>
#include <QDate>
#include <QFileInfo>
#include <QPainter>
#include <QPdfWriter>
#include <QTextDocument>

#include <algorithm>

namespace plateau {
namespace {

struct Report
{
    Q_DECLARE_TR_FUNCTIONS(plateau::Report)
};

using ReportRows = QList<QStringList>;

// For browsers only: QTextDocument, which lays out the PDF, would indent the tables by it.
constexpr const char* screenStyle = "body { max-width: 44em; margin: auto; padding: 1.5em }\n";
constexpr const char* reportStyle =
    "body { font-family: sans-serif; color: #1b2230; background: white }\n"
    "h2 { margin-top: 22px; margin-bottom: 6px } p { line-height: 130% } .quiet { color: #5f6878 }\n"
    "table { border-collapse: collapse } img { max-width: 100%; height: auto }\n"
    "td, th { padding: 4px 8px; border-bottom: 1px solid #dde1e8; vertical-align: top }\n";

QString reportElement(const QString& tag, const QString& text, const QString& attributes = {})
{
    return '<' + tag + attributes + '>' + text.toHtmlEscaped() + "</" + tag + ">\n";
}

/// With a `header`, the columns after the first hold numbers.
QString reportTable(const ReportRows& rows, const QStringList& header = {})
{
    QString html = R"(<table width="100%">)";
    const auto addRow = [&](const QStringList& cells, const QString& tag) {
        html += "<tr>";
        for (qsizetype i = 0; i < cells.size(); ++i) {
            const char* look = i > 0 && !header.isEmpty() ? R"( align="right")" : R"( align="left")";
            html += reportElement(tag, cells[i],
                                  i == 0 && header.isEmpty() ? R"( class="quiet" width="30%")" : look);
        }
        html += "</tr>\n";
    };
    if (!header.isEmpty())
        addRow(header, "th");
    for (const QStringList& row : rows)
        addRow(row, "td");
    return html + "</table>\n";
}

QString reportFigure(const ChartData& chart)
{
    if (chart.isEmpty())
        return {};
    const QSize size(620, 260);
    QPalette palette(Qt::white, Qt::white);
    palette.setColor(QPalette::PlaceholderText, QColor(0x4b5563));
    palette.setColor(QPalette::Highlight, QColor(0x2563eb));
    ChartPainter drawing;
    drawing.prepare(chart, size, palette, {});
    QImage image(size * 2, QImage::Format_RGB32);
    image.setDevicePixelRatio(2);
    image.fill(Qt::white);
    QPainter painter(&image);
    drawing.paint(painter);
    painter.end();
    QBuffer png;
    image.save(&png, "PNG");
    return QString(R"(<div><img width="%1" height="%2" alt="%3" src="data:image/png;base64,%4"></div>)")
        .arg(QString::number(size.width()), QString::number(size.height()),
             (chart.title + ' ' + chart.subtitle).toHtmlEscaped(), png.data().toBase64());
}

ReportRows resultRows(const Status& status)
{
    const Counts& counts = status.counts;
    const AdviceText advice = adviceText(status);
    const QString sample =
        status.testFile ? Report::tr("%1, on %2 test items") : Report::tr("%1, on %2 check items");
    QStringList items;
    for (const auto& [text, count] : {std::pair(Report::tr("%1 labeled"), counts.labeled),
                                      {Report::tr("%1 more as duplicates"), counts.shared},
                                      {Report::tr("%1 excluded"), counts.excluded},
                                      {Report::tr("%1 in conflict"), counts.conflicts},
                                      {Report::tr("%1 in other shares"), counts.elsewhere},
                                      {Report::tr("%1 left"), counts.left}}) {
        if (count > 0)
            items << text.arg(countText(count));
    }
    return {{Report::tr("Items"), countText(counts.items) + ": " + items.join(", ")},
            {status.task == Task::Regress ? Report::tr("Error (RMSE)") : Report::tr("Accuracy"),
             status.accuracy.empty() ? Report::tr("Not measured")
                                     : sample.arg(scoreText(status), countText(status.accuracySample))},
            {Report::tr("Stop"),
             status.advice.stopAt ? Report::tr("Advised at %1 labels by the rule “%2”")
                                        .arg(countText(*status.advice.stopAt), ruleTitle(status.advice.rule))
                                  : Report::tr("Not advised")},
            {Report::tr("Advice now"), advice.headline + ". " + advice.sentence}};
}

QString classSection(const Status& status)
{
    if (status.task == Task::Regress)
        return {};
    const auto share = [](std::optional<double> value) {
        return value ? QLocale().toString(100 * *value, 'f', 1) + '%' : QString("–");
    };
    ReportRows rows;
    for (std::size_t i = 0; i < status.classNames.size(); ++i) {
        const std::size_t count = status.counts.perClass[i];
        const bool scored = i < status.confusion.classCount();
        rows.append({shortText(status.classNames[i], 60), countText(count),
                     share(double(count) / double(std::max<std::size_t>(status.counts.labeled, 1))),
                     share(scored ? status.confusion.precision(i) : std::nullopt),
                     share(scored ? status.confusion.recall(i) : std::nullopt)});
    }
    return reportElement("h2", Report::tr("Classes")) +
           reportTable(rows, {Report::tr("Class"), Report::tr("Labeled"), Report::tr("Share of labels"),
                              Report::tr("Precision"), Report::tr("Recall")}) +
           reportElement(
               "p",
               Report::tr("Labeled items are not a random sample, so their shares do not estimate "
                          "those of the data. Precision and recall are from the same items as the accuracy."),
               R"( class="quiet")");
}

ReportRows settingRows(const Snapshot& project, const Status& status)
{
    const Settings& settings = project.settings;
    const auto title = [](const std::vector<Method>& catalog, std::string_view name) {
        const auto method = std::ranges::find(catalog, name, &Method::name);
        return QString::fromUtf8(method == catalog.end() ? name : method->title);
    };
    const auto orAutomatic = [](std::optional<double> value) {
        return value ? chartNumber(*value) : Report::tr("Automatic");
    };
    QStringList rules;
    for (const RuleCurve& rule : status.rules)
        rules << (rule.stopAt
                      ? Report::tr("%1 (stop at %2)").arg(ruleTitle(rule.name), countText(*rule.stopAt))
                      : ruleTitle(rule.name));
    ReportRows rows{{Report::tr("Data"), QFileInfo(project.sourcePath).fileName()},
                    {Report::tr("Model"), title(modelCatalog(), settings.model)}};
    if (settings.task == Task::Classify)
        rows << ReportRows{{Report::tr("Kernel"), QString::fromStdString(settings.kernel)},
                           {"C", orAutomatic(settings.c)}};
    if (settings.hasKernel())
        rows.append({Report::tr("Kernel width"), orAutomatic(settings.kernelWidth)});
    if (settings.hasKernel() && settings.kernel == "poly")
        rows.append({Report::tr("Degree"), countText(settings.degree)});
    rows << ReportRows{
        {Report::tr("Sampler"), title(samplerCatalog(), settings.sampler)},
        {Report::tr("Stopping rules"),
         rules.join(settings.allRules ? Report::tr(" and ") : Report::tr(" or "))},
        {Report::tr("Tolerance"), settings.task == Task::Regress
                                      ? orAutomatic(settings.errorTolerance)
                                      : Report::tr("%1 points").arg(QLocale().toString(settings.tolerance))},
        {Report::tr("Threshold η"), orAutomatic(settings.eta)},
        {Report::tr("Labels between rounds"), countText(settings.batch)},
        {Report::tr("Seed"), QString::number(settings.seed)}};
    return rows;
}

/// Goes through memory because QPdfWriter does not report a failed write.
QByteArray reportPdf(const QString& html)
{
    QTextDocument document;
    document.setDefaultFont(QFont(QFont().family(), 9));
    document.setHtml(QString(html).remove(screenStyle));
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    {
        QPdfWriter pdf(&buffer);
        pdf.setTitle(document.metaInformation(QTextDocument::DocumentTitle));
        pdf.setCreator("Plateau " PLATEAU_VERSION);
        pdf.setPageSize(QPageSize(QPageSize::A4));
        pdf.setPageMargins({});
        pdf.setResolution(300);
        document.print(&pdf);
    }
    return buffer.data();
}

} // namespace

QString reportHtml(const Snapshot& project, const Status& status)
{
    const QString title = Report::tr("Labeling report: %1").arg(QFileInfo(project.path).completeBaseName());
    CurvesPanel curves;
    curves.setStatus(status);
    QString figures = reportFigure(curves.accuracyData()) + reportFigure(curves.stabilityData());
    for (const RuleCurve& rule : status.rules) {
        if (rule.name != "ms")
            figures += reportFigure(ruleChart(status, rule));
    }

    QString html = "<!DOCTYPE html>\n<html><head><meta charset=\"utf-8\">\n" + reportElement("title", title) +
                   "<style>\n" + screenStyle + reportStyle + "</style></head><body>\n" +
                   reportElement("h1", title);
    html += reportElement("p",
                          Report::tr("Written by Plateau %1 on %2")
                              .arg(PLATEAU_VERSION, QDate::currentDate().toString(Qt::ISODate)),
                          R"( class="quiet")");
    html += reportTable(resultRows(status));
    html += reportElement("h2", Report::tr("Methods")) + reportElement("p", methodsText(project, status));
    html += classSection(status);
    html += reportElement("h2", Report::tr("Settings")) + reportTable(settingRows(project, status));
    if (!figures.isEmpty())
        html += reportElement("h2", Report::tr("Curves"), R"( style="page-break-before: always")") + figures;
    return html + "</body></html>\n";
}

void writeReport(const QString& html, const QString& path)
{
    const QString extension = QFileInfo(path).suffix().toLower();
    if (extension != "pdf" && extension != "html" && extension != "htm")
        throw Error("Cannot write a report to {}. End the name in .html or .pdf.", path.toStdString());
    const QByteArray bytes = extension == "pdf" ? reportPdf(html) : html.toUtf8();
    AtomicFile file(path);
    file.write({bytes.data(), std::size_t(bytes.size())});
    file.commit();
}

} // namespace plateau
