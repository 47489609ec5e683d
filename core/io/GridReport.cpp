#include "core/io/GridReport.h"

#include "core/experiment/CurveFigure.h"
#include "core/experiment/ReportTable.h"
#include "core/io/AtomicFile.h"
#include "core/io/RunJson.h"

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

std::string reportDocument(const ExperimentGrid& grid, const GridSummary& summary, bool isLatex,
                           bool withTimes)
{
    const auto escape = isLatex ? latexText : markdownText;
    const auto heading = [&](std::string_view title) {
        return isLatex ? "\n\\subsection*{" + escape(title) + "}\n\n" : "\n## " + escape(title) + "\n\n";
    };
    std::string text = isLatex ? "" : "# Experiment\n\n";
    text += escape(fmt::format(
                "Protocol: {}. Repeats: {}. Seed: {}. Means ± half their 95% confidence interval. HPP is the "
                "best round; ΔSize is the labels beyond it, and ΔAcc the accuracy below it.",
                grid.protocol, grid.repeats, grid.seed)) +
            '\n';
    if (!summary.missing.empty()) {
        text += heading(fmt::format("Missing runs: {}", summary.missing.size()));
        for (const std::string& line : missingRuns(grid, summary))
            text += isLatex ? escape(line) + "\\par\n" : "- " + escape(line) + '\n';
    }
    for (std::size_t data = 0; data < grid.data.size(); ++data) {
        const ReportTable table = stopsTable(grid, summary, data, withTimes);
        if (table.size() < 2)
            continue;
        text += heading(grid.data[data].title()) + (isLatex ? latexTable(table) : markdownTable(table));
        for (std::size_t at = 0; at < summary.cells.size(); ++at) {
            const CellSummary& cell = summary.cells[at];
            if (cell.cell.data != data || cell.curve.empty())
                continue;
            text += isLatex ? fmt::format("% Figure for {}: {}\n", cell.cell.method(), figurePath(at))
                            : fmt::format("\n![{}]({})\n", cell.cell.method(), figurePath(at));
        }
    }
    return text;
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
                          {cell.isRmse ? "rmse" : "accuracy", estimate(stop.score)},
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
                           {"sampler", QString::fromStdString(cell.sampler)}};
    };
    std::vector<QJsonArray> runs(summary.cells.size());
    for (const RunResult& result : results.runs)
        runs[result.id.cell].append(runJson(result.run));
    QJsonArray cells;
    for (std::size_t at = 0; at < summary.cells.size(); ++at) {
        QJsonObject cell = describe(at);
        cell["runs"] = runs[at];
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
    return reportDocument(results.grid, summary, format == ReportFormat::Latex, withTimes);
}

void saveGridReport(const QString& folder, const GridResults& results, ReportFormat format, bool withTimes)
{
    const auto save = [&](const std::string& name, const std::string& text) {
        AtomicFile file(folder + '/' + QString::fromStdString(name));
        file.write(text);
        file.commit();
    };
    save(fmt::format("report.{}", reportExtensions[std::size_t(format)]),
         gridReport(results, format, withTimes));
    QDir(folder).mkdir("figures");
    const std::vector<CellSummary> cells = summarize(results.grid, results.runs).cells;
    for (std::size_t at = 0; at < cells.size(); ++at) {
        if (cells[at].curve.empty())
            continue;
        GridCell random = cells[at].cell;
        (results.grid.isStream() ? random.model : random.sampler) = "random";
        const auto baseline = std::ranges::find(cells, random, &CellSummary::cell);
        const bool hasBaseline = baseline != cells.end() && random != cells[at].cell && baseline->runs > 0;
        const std::string title = fmt::format("{}: {} (n = {})", results.grid.data[random.data].title(),
                                              cells[at].cell.method(), cells[at].runs);
        save(figurePath(at), curveFigure(title, cells[at], hasBaseline ? &*baseline : nullptr));
    }
}

} // namespace plateau
