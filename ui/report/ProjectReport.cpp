#include "ui/report/ProjectReport.h"

#include "core/base/Error.h"
#include "core/encoders/EncoderCatalog.h"
#include "core/goals/Goal.h"
#include "core/io/files/AtomicFile.h"
#include "core/loop/SettingTable.h"
#include "core/project/Learner.h"
#include "core/project/Project.h"
#include "core/project/Snapshot.h"
#include "core/project/file/ProjectKind.h"
#include "core/project/stream/StreamProject.h"
#include "core/wording/AgreementText.h"
#include "core/wording/GuessText.h"
#include "core/wording/MethodsText.h"
#include "core/wording/Phrases.h"
#include "core/wording/Readout.h"
#include "core/wording/ResultsText.h"
#include "core/wording/StreamReadout.h"
#include "ui/charts/ChartExport.h"
#include "ui/charts/ChartPainter.h"
#include "ui/report/FlowPicture.h"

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

QString reportImage(const QByteArray& png, QSize size, const QString& description)
{
    return QString(R"(<div><img width="%1" height="%2" alt="%3" src="data:image/png;base64,%4"></div>)")
        .arg(QString::number(size.width()), QString::number(size.height()), description.toHtmlEscaped(),
             png.toBase64());
}

QString flowSection(const Snapshot& project)
{
    const std::optional<Flow> flow = flowOf(project);
    if (!flow)
        return {};
    const FlowDiagram diagram = flowDiagram(*flow);
    const FlowPicture picture(diagram);
    return reportElement("h2", Report::tr("PRISMA 2020 flow diagram"),
                         R"( style="page-break-before: always")") +
           reportImage(picture.file("png"), picture.size().scaled(620, 900, Qt::KeepAspectRatio),
                       flowLines(diagram).join('\n')) +
           (flow->searches.size() > 1 ? tableHtml(searchesTable(*flow)) : QString());
}

QString reportFigure(const ChartData& chart)
{
    if (chart.isEmpty())
        return {};
    const QSize size(620, chart.bars.empty() ? 260 : std::min(heightForBars(chart), 900));
    return reportImage(renderPicture(chart, "png", size), size, chart.title + ' ' + chart.subtitle);
}

ReportRows resultRows(const Status& status, const Readout& readout)
{
    const ScoreReadout& score = readout.score;
    const QString sample =
        score.testFile ? Report::tr("%1, on %2 test items") : Report::tr("%1, on %2 check items");
    QStringList items;
    for (const CountReadout& state : readout.counts) {
        // Items that were put off are among those that are left.
        if (state.count > 0 && state.key != "later")
            items << state.text();
    }
    ReportRows rows{
        {Report::tr("Items"), countText(status.counts.items) + ": " + items.join(", ")},
        {QString::fromUtf8(score.measure.title),
         !score.hasEvidence() ? (score.curve.empty() ? Report::tr("Not measured")
                                                     : Report::tr("Not known: too few items were checked"))
                              : sample.arg(score.text(), countText(score.sample))},
        {Report::tr("Stop"), status.advice.stopAt
                                 ? Report::tr("Advised at %1 labels by the rule “%2”")
                                       .arg(countText(*status.advice.stopAt), ruleTitle(status.advice.rule))
                                 : Report::tr("Not advised")},
        {Report::tr("Advice now"), readout.advice.headline + ". " + readout.advice.sentence}};
    // Other goals have no check items and no rules, and a section of their own.
    if (!readout.goalTitle.isEmpty())
        rows.remove(1, 2);
    if (status.agreement)
        rows.append({Report::tr("Agreement"), agreementText(*status.agreement)});
    if (status.guesses)
        rows.append({Report::tr("Guesses"), guessReport(status)});
    return rows;
}

QString confusedSection(std::span<const ConfusedPair> pairs, const QString& note)
{
    return pairs.empty() ? QString()
                         : reportElement("h2", confusedTitle()) + tableHtml(confusedTable(pairs)) +
                               reportElement("p", note, R"( class="quiet")");
}

QString classSection(const Status& status)
{
    if (status.classNames.empty())
        return {};
    const bool hasShares = hasClassShares(status);
    ReportRows rows;
    for (std::size_t i = 0; i < status.classNames.size(); ++i) {
        rows.append({shortText(status.classNames[i], 60), countText(status.counts.perClass[i])});
        if (hasShares)
            rows.back() << precisionText(status, i) << recallText(status, i);
    }
    if (!hasShares)
        return reportElement("h2", Report::tr("Classes")) +
               reportTable(rows, {Report::tr("Class"), Report::tr("Labeled")}) +
               confusedSection(confusedPairs(status.confusion, status.classNames),
                               Report::tr("They are from the same items as the model’s score."));
    return reportElement("h2", Report::tr("Classes")) +
           reportTable(rows, {Report::tr("Class"), Report::tr("Labeled"), Report::tr("Precision"),
                              Report::tr("Recall")}) +
           reportElement("p",
                         Report::tr("Precision and recall are from the same items as the model’s score. A "
                                    "dash stands where those are too few."),
                         R"( class="quiet")");
}

QString resultsSection(const Results& results)
{
    if (results.isFlow())
        return {};
    return tableHtml(resultsTable(results)) + reportElement("p", resultsNote(results), R"( class="quiet")") +
           reportFigure(resultsChart(results)) + confusedSection(results.confused, confusedNote());
}

QString settingText(const Setting& setting, const Settings& settings)
{
    if (setting.name == "encoder")
        return encoderTitle(settings.encoder);
    if (setting.choices) {
        QStringList titles;
        for (const std::string& name : setting.chosen(settings))
            titles << methodTitle(setting.choices(), name);
        return titles.isEmpty() ? Report::tr("None") : titles.join(", ");
    }
    const SettingValue value = setting.access.get(settings);
    if (setting.name == "target")
        return chartNumber(targetOf(settings), ChartData::Scale::Percent);
    if (const auto* text = std::get_if<std::string>(&value))
        return text->empty() ? Report::tr("Not given") : QString::fromStdString(*text);
    if (const auto* whole = std::get_if<std::uint64_t>(&value))
        return QString::number(*whole);
    const auto* orAuto = std::get_if<std::optional<double>>(&value);
    return orAuto && !*orAuto ? Report::tr("Automatic")
                              : chartNumber(orAuto ? **orAuto : std::get<double>(value));
}

ReportRows settingRows(const Snapshot& project)
{
    const Settings& settings = project.settings;
    ReportRows rows{{Report::tr("Data"), QFileInfo(project.sourcePath).fileName()}};
    for (const Setting& setting : settingTable()) {
        if (setting.offer != Setting::Offer::Never && setting.fits(settings.task) &&
            setting.whyIdle(settings).empty() &&
            (setting.name != "checks" || goalNamed(settings.goal).asksChecks))
            rows.append({QString::fromUtf8(setting.title), settingText(setting, settings)});
    }
    return rows;
}

QString reportHead(const QString& project)
{
    const QString title = Report::tr("Labeling report: %1").arg(QFileInfo(project).completeBaseName());
    return "<!DOCTYPE html>\n<html><head><meta charset=\"utf-8\">\n" + reportElement("title", title) +
           "<style>\n" + screenStyle + reportStyle + "</style></head><body>\n" + reportElement("h1", title) +
           reportElement("p",
                         Report::tr("Written by Plateau %1 on %2")
                             .arg(PLATEAU_VERSION, QDate::currentDate().toString(Qt::ISODate)),
                         " class=\"quiet\"");
}

/// Goes through memory because QPdfWriter does not report a failed write.
QByteArray reportPdf(const QString& html)
{
    QTextDocument document;
    QFont font;
    font.setPixelSize(12);
    document.setDefaultFont(font);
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
        // QTextDocument::print() would store the charts as JPEG.
        constexpr double margin = 56;
        const QSizeF page = QSizeF(pdf.pageLayout().fullRectPoints().size()) * 4 / 3;
        document.setDocumentMargin(margin);
        document.setPageSize(page);
        QPainter painter(&pdf);
        painter.setRenderHint(QPainter::LosslessImageRendering);
        painter.scale(pdf.width() / page.width(), pdf.width() / page.width());
        for (int number = 0; number < document.pageCount(); ++number) {
            if (number > 0) {
                pdf.newPage();
                painter.translate(0, -page.height());
            }
            document.drawContents(&painter, QRectF({0, number * page.height()}, page));
        }
    }
    return buffer.data();
}

} // namespace

QString reportHtml(const StreamProject& project)
{
    const Readout readout = streamReadout(project);
    QStringList items;
    for (const CountReadout& state : readout.counts)
        items << state.phrase.arg(countText(state.count));
    const ReportRows rows{
        {Report::tr("Stream"), QFileInfo(project.sourcePath()).fileName()},
        {Report::tr("Items"), items.join(", ")},
        {Report::tr("Corrected afterwards"), countText(project.corrections().size())},
        {Report::tr("Accuracy"),
         readout.score.hasEvidence()
             ? Report::tr("%1, on %2 check items").arg(readout.score.text(), countText(readout.score.sample))
             : Report::tr("Not known: too few items were checked")},
        {Report::tr("Advice now"), readout.advice.headline.isEmpty()
                                       ? Report::tr("The model is still changing")
                                       : readout.advice.headline}};
    const QString methods = Report::tr("Items were seen once each, in order, by the online active learner "
                                       "“%1” in Plateau %2, with the random seed %3. "
                                       "It asked for some labels and predicted the others. Accuracy is that "
                                       "of its predictions for items picked "
                                       "at random, before it saw their labels.")
                                .arg(methodTitle(streamLearnerCatalog(), project.setup().options.learner),
                                     PLATEAU_VERSION, QString::number(project.setup().options.seed));
    return reportHead(project.path()) + reportTable(rows) + reportElement("h2", Report::tr("Methods")) +
           reportElement("p", methods) + reportFigure(readout.scoreChart) +
           reportFigure(readout.stabilityChart) + "</body></html>\n";
}

QString reportOfFile(const QString& path)
{
    if (projectKind(path) == ProjectKind::Stream)
        return reportHtml(StreamProject(path, Opening::Read));
    Project project(path, Opening::Read);
    Learner().catchUp(project);
    return reportHtml(project.snapshot(), project.status());
}

QString reportHtml(const Snapshot& project, const Status& status)
{
    const Readout readout = readoutOf(status, project.settings);
    QString figures = readout.scoreChart.bars.empty() ? reportFigure(readout.scoreChart) : QString();
    for (const RuleReadout& rule : readout.rules) {
        if (rule.curve.name != "ms")
            figures += reportFigure(rule.chart);
    }
    if (!readout.goalTitle.isEmpty())
        figures += reportFigure(*readout.decidingChart);
    figures += reportFigure(readout.stabilityChart);

    QString html = reportHead(project.path);
    html += reportTable(resultRows(status, readout));
    if (const QString results = resultsSection(resultsOf(status)); !results.isEmpty())
        html += reportElement("h2", Report::tr("Results")) + results;
    html += reportElement("h2", Report::tr("Methods")) + reportElement("p", methodsText(project, status));
    ReportRows goalRows;
    for (const auto& [name, value] : readout.goalRows)
        goalRows.append({name, value});
    if (readout.goalTitle.isEmpty())
        html += classSection(status);
    else if (!goalRows.isEmpty())
        html += reportElement("h2", readout.goalTitle) + reportTable(goalRows);
    html += flowSection(project);
    html += reportElement("h2", Report::tr("Settings")) + reportTable(settingRows(project));
    if (!figures.isEmpty())
        html += reportElement("h2", Report::tr("Curves"), R"( style="page-break-before: always")") + figures;
    return html + "</body></html>\n";
}

QString tableHtml(const QList<QStringList>& rows)
{
    return reportTable(rows.mid(1), rows.front());
}

void writeResults(const Snapshot& project, const Results& results, const QString& path)
{
    if (writeResultsTable(project, results, path))
        return;
    const QString extension = QFileInfo(path).suffix().toLower();
    if (results.isFlow() && !extension.startsWith("htm"))
        return writeFile(path, FlowPicture(flowDiagram(flowOf(project).value())).file(extension));
    const ChartData chart = resultsChart(results);
    if (extension == "svg" || extension == "png")
        return exportChart(chart, path, {800, std::min(heightForBars(chart), 8000)});
    writeReport(reportHead(project.path) + resultsSection(results) +
                    reportElement("h2", Report::tr("Methods")) +
                    reportElement("p", methodsText(project, statusOf(project)) + groupsMethods(results)) +
                    flowSection(project) + "</body></html>\n",
                path);
}

void writeResultsOfFile(const QString& project, const ResultsChoice& choice, const QString& path)
{
    Project file(project, Opening::Read);
    Learner learner;
    learner.catchUp(file);
    writeResults(file.snapshot(), chosenResults(file.snapshot(), learner, choice), path);
}

void writeReport(const QString& html, const QString& path)
{
    const QString extension = QFileInfo(path).suffix().toLower();
    if (extension != "pdf" && extension != "html" && extension != "htm")
        throw Error("Cannot write a report to {}. End the name in .html or .pdf.", path.toStdString());
    writeFile(path, extension == "pdf" ? reportPdf(html) : html.toUtf8());
}

} // namespace plateau
