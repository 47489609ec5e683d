#include "core/lab/GridReport.h"

#include "core/experiment/Comparison.h"
#include "core/experiment/ReportTable.h"
#include "core/io/files/AtomicFile.h"
#include "core/lab/CurveFigure.h"
#include "core/lab/RunJson.h"

#include <QDir>
#include <QJsonDocument>

#include <algorithm>
#include <array>

namespace plateau {
namespace {

constexpr std::array<std::string_view, 4> reportFormatNames{"markdown", "csv", "latex", "json"};
constexpr std::array reportExtensions{"md", "csv", "tex", "json"};

/// By number, since a data set's name may be anything.
std::string figurePath(std::size_t cell)
{
    return fmt::format("figures/cell-{}.svg", cell);
}

/// The finished cell that differs from `cell` only in asking at random, or null.
const CellSummary* baselineOf(const ExperimentGrid& grid, const GridSummary& summary, const GridCell& cell)
{
    GridCell random = cell;
    (grid.isStream() ? random.model : random.sampler) = "random";
    const auto found = std::ranges::find(summary.cells, random, &CellSummary::cell);
    return found != summary.cells.end() && random != cell && found->runs > 0 ? &*found : nullptr;
}

std::string overlayPath(std::size_t data)
{
    return fmt::format("figures/data-{}.svg", data);
}

/// Those that have a curve.
std::vector<const CellSummary*> cellsOn(const GridSummary& summary, std::size_t data)
{
    std::vector<const CellSummary*> cells = pointersTo(summary.cells);
    std::erase_if(cells,
                  [&](const CellSummary* cell) { return cell->cell.data != data || cell->curve.empty(); });
    return cells;
}

std::string comparisonText(const ExperimentGrid& grid, const Comparison& comparison)
{
    const std::string verdict = verdictOf(grid, comparison);
    return fmt::format("{}{}The area is the mean {} from {} to {} labels.", verdict,
                       verdict.empty() ? "" : " ", comparison.measure.name, comparison.labels.low,
                       comparison.labels.high);
}

std::string reportPreface(const ExperimentGrid& grid)
{
    return fmt::format(
        "Protocol: {}. Repeats: {}. Seed: {}. Means ± half their 95% confidence interval. HPP is the "
        "best round; ΔSize is the labels beyond it, and ΔAcc the accuracy below it.",
        grid.protocol, grid.repeats, grid.seed);
}

std::string markdownReport(const ExperimentGrid& grid, const GridSummary& summary, bool withTimes)
{
    std::string text = "# Experiment\n\n" + markdownText(reportPreface(grid)) + '\n';
    if (!summary.missing.empty())
        text += fmt::format("\n## Missing runs: {}\n\n", summary.missing.size());
    for (const std::string& line : missingRuns(grid, summary))
        text += "- " + markdownText(line) + '\n';
    const std::size_t perData = summary.cells.size() / grid.data.size();
    for (std::size_t data = 0; data < grid.data.size(); ++data) {
        const auto cells = std::span(summary.cells).subspan(data * perData, perData);
        const ReportTable table = stopsTable(grid, cells, withTimes);
        if (table.size() < 2)
            continue;
        text += "\n## " + markdownText(grid.data[data].title()) + "\n\n";
        if (const auto compared = cellsOn(summary, data); compared.size() > 1) {
            text += fmt::format("![All methods]({})\n\n", overlayPath(data));
            for (const Comparison& comparison : compareMethods(compared))
                text += markdownText(comparisonText(grid, comparison)) + "\n\n" +
                        markdownTable(standingsTable(grid, comparison)) + '\n';
        }
        text += markdownTable(table);
        for (std::size_t at = 0; at < perData; ++at) {
            if (!cells[at].curve.empty())
                text += fmt::format("\n![{}]({})\n", markdownText(cells[at].cell.method()),
                                    figurePath(data * perData + at));
        }
    }
    return text;
}

/// A whole document. A table a cell keeps every table shorter than a page.
std::string latexReport(const ExperimentGrid& grid, const GridSummary& summary, bool withTimes)
{
    std::string text =
        "\\documentclass{article}\n\\usepackage[margin=15mm]{geometry}\n\\usepackage{pgfplots}\n"
        "\\pgfplotsset{compat=1.16}\n\\setlength{\\parindent}{0pt}\n\\setlength{\\tabcolsep}{4pt}\n"
        "\\begin{document}\n\\section*{Experiment}\n\n" +
        latexText(reportPreface(grid)) + '\n';
    if (!summary.missing.empty())
        text += fmt::format("\n\\subsection*{{Missing runs: {}}}\n\n", summary.missing.size());
    for (const std::string& line : missingRuns(grid, summary))
        text += latexText(line) + "\\par\n";
    for (std::size_t data = 0; data < grid.data.size(); ++data) {
        const std::vector<const CellSummary*> cells = cellsOn(summary, data);
        if (cells.size() < 2)
            continue;
        text += fmt::format("\n\\subsection*{{{}}}\n\n{}\n", latexText(grid.data[data].title()),
                            chartLatex(overlayChart(grid, cells)));
        for (const Comparison& comparison : compareMethods(cells))
            text +=
                fmt::format("{}\n\n{{\\footnotesize\n{}}}\n\n", latexText(comparisonText(grid, comparison)),
                            latexTable(standingsTable(grid, comparison)));
    }
    for (const CellSummary& cell : summary.cells) {
        if (cell.curve.empty())
            continue;
        text +=
            fmt::format("\n\\subsection*{{{}: {}}}\n\n{{\\footnotesize\n{}}}\n\n\\nopagebreak\\medskip\n{}",
                        latexText(grid.data[cell.cell.data].title()), latexText(cell.cell.method()),
                        latexTable(stopsTable(grid, {&cell, 1}, withTimes)),
                        chartLatex(cellChart(grid, cell, baselineOf(grid, summary, cell.cell))));
    }
    return text + "\n\\end{document}\n";
}

QJsonObject stopSummariesJson(const CellSummary& cell, bool withTimes)
{
    const auto estimate = [&](MeanEstimate value) {
        return QJsonObject{{"mean", value.mean},
                           {"margin", cell.runs < 2 ? QJsonValue() : QJsonValue(value.margin)}};
    };
    QJsonObject stops;
    for (const StopSummary& stop : cell.stops) {
        QJsonObject entry{{"fired", qint64(stop.fired)},
                          {"labels", estimate(stop.labels)},
                          {QString::fromUtf8(cell.measure.key), estimate(stop.score)},
                          {"delta_size", estimate(stop.deltaSize)},
                          {cell.isRmse ? "delta_rmse" : "delta_acc", estimate(stop.deltaAcc)},
                          {"saved", estimate(stop.saved)}};
        if (withTimes && stop.seconds)
            entry["cpu_seconds"] = estimate(*stop.seconds);
        stops[QString::fromStdString(stop.rule)] = entry;
    }
    return stops;
}

QJsonObject reportObject(const GridResults& results, const GridSummary& summary, bool withTimes)
{
    const auto describe = [&](std::size_t at) {
        const GridCell& cell = summary.cells[at].cell;
        return QJsonObject{{"data", QString::fromStdString(results.grid.data[cell.data].title())},
                           {"model", QString::fromStdString(cell.model)},
                           {"kernel", QString::fromStdString(cell.kernel)},
                           {"encoder", QString::fromStdString(cell.encoder)},
                           {"goal", QString::fromStdString(cell.goal)},
                           {"sampler", QString::fromStdString(cell.sampler)}};
    };
    std::vector<QJsonArray> runs(summary.cells.size());
    for (const RunResult& result : results.runs)
        runs[result.id.cell].append(runJson(result.run));
    std::map<const CellSummary*, QJsonObject> standings;
    for (std::size_t data = 0; data < results.grid.data.size(); ++data) {
        for (const Comparison& comparison : compareMethods(cellsOn(summary, data))) {
            for (const MethodStanding& method : comparison.methods) {
                const auto json = [](std::optional<MeanEstimate> value) {
                    return value ? QJsonObject{{"mean", value->mean}, {"margin", value->margin}}
                                 : QJsonValue();
                };
                standings[method.cell] = {{"area", json(method.area)},
                                          {"level", comparison.level},
                                          {"labels_needed", json(method.labelsNeeded)},
                                          {"behind", json(method.behind)}};
            }
        }
    }
    QJsonArray cells;
    for (std::size_t at = 0; at < summary.cells.size(); ++at) {
        QJsonObject cell = describe(at);
        cell["runs"] = runs[at];
        cell["comparison"] = standings[&summary.cells[at]];
        cell["summary"] = stopSummariesJson(summary.cells[at], withTimes);
        if (!summary.cells[at].curve.empty())
            cell["figure"] = QString::fromStdString(figurePath(at));
        cells.append(cell);
    }
    QJsonArray missing;
    for (const RunId id : summary.missing) {
        QJsonObject run = describe(id.cell);
        run["repeat"] = qint64(id.repeat);
        missing.append(run);
    }
    return {{"protocol", QString::fromStdString(results.grid.protocol)},
            {"repeats", qint64(results.grid.repeats)},
            {"cells", cells},
            {"missing", missing}};
}

} // namespace

ReportFormat reportFormatNamed(std::string_view name)
{
    const auto found = std::ranges::find(reportFormatNames, name);
    if (found == reportFormatNames.end())
        throw Error("There is no report format \"{}\". Choose markdown, csv, latex or json.", name);
    return ReportFormat(found - reportFormatNames.begin());
}

std::string gridReport(const GridResults& results, ReportFormat format, bool withTimes)
{
    const GridSummary summary = summarize(results.grid, results.runs);
    if (format == ReportFormat::Json)
        return QJsonDocument(reportObject(results, summary, withTimes))
                   .toJson(QJsonDocument::Compact)
                   .toStdString() +
               '\n';
    if (format == ReportFormat::Csv)
        return stopsCsv(results.grid, summary, withTimes);
    return (format == ReportFormat::Latex ? latexReport : markdownReport)(results.grid, summary, withTimes);
}

void saveGridReport(const QString& folder, const GridResults& results, ReportFormat format, bool withTimes)
{
    const auto save = [&](const std::string& name, const std::string& text) {
        writeFile(folder + '/' + QString::fromStdString(name), text);
    };
    QDir().mkpath(folder + "/figures");
    save(fmt::format("report.{}", reportExtensions[std::size_t(format)]),
         gridReport(results, format, withTimes));
    const GridSummary summary = summarize(results.grid, results.runs);
    for (std::size_t data = 0; data < results.grid.data.size(); ++data) {
        if (const std::vector<const CellSummary*> cells = cellsOn(summary, data); cells.size() > 1)
            save(overlayPath(data),
                 chartSvg(results.grid.data[data].title(), overlayChart(results.grid, cells)));
    }
    for (std::size_t at = 0; at < summary.cells.size(); ++at) {
        const CellSummary& cell = summary.cells[at];
        if (cell.curve.empty())
            continue;
        const std::string title = fmt::format("{}: {} (n = {})", results.grid.data[cell.cell.data].title(),
                                              cell.cell.method(), cell.runs);
        save(figurePath(at),
             chartSvg(title, cellChart(results.grid, cell, baselineOf(results.grid, summary, cell.cell))));
    }
}

} // namespace plateau
