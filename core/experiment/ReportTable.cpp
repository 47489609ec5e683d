#include "core/experiment/ReportTable.h"

#include <algorithm>

namespace plateau {
namespace {

std::string joinedCells(const std::vector<std::string>& cells, std::string_view between,
                        std::string (*escape)(std::string_view))
{
    std::string line;
    for (std::size_t at = 0; at < cells.size(); ++at)
        line += std::string(at == 0 ? "" : between) + escape(cells[at]);
    return line;
}

std::string quotedName(std::string_view text)
{
    // A spreadsheet would take such a name for a formula.
    std::string cell = text.find_first_of("=+-@\t\r") == 0 ? "'" : "";
    for (const char letter : text)
        cell.append(letter == '"' ? 2 : 1, letter);
    return cell.find_first_of(",\"\r\n") == std::string::npos ? cell : '"' + cell + '"';
}

std::string stopTitle(const ExperimentGrid& grid, const StopSummary& stop)
{
    return grid.isStream() && stop.rule == allRow ? "end of stream" : stop.rule;
}

} // namespace

std::string markdownText(std::string_view text)
{
    std::string escaped;
    for (const char letter : text) {
        if (std::string_view("\\`*_[]<>|&#~$").find(letter) != std::string_view::npos)
            escaped += '\\';
        escaped += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
    }
    return escaped;
}

std::string latexText(std::string_view text)
{
    static const std::map<std::string_view, std::string_view> commands{{"\\", "\\textbackslash{}"},
                                                                       {"~", "\\textasciitilde{}"},
                                                                       {"^", "\\textasciicircum{}"},
                                                                       {"<", "\\textless{}"},
                                                                       {">", "\\textgreater{}"},
                                                                       {"|", "\\textbar{}"},
                                                                       {"Δ", "$\\Delta$"},
                                                                       {"±", "$\\pm$"},
                                                                       {"“", "``"},
                                                                       {"”", "''"},
                                                                       {"[", "{[}"}};
    std::string escaped;
    while (!text.empty()) {
        const auto command =
            std::ranges::find_if(commands, [&](const auto& entry) { return text.starts_with(entry.first); });
        if (command != commands.end()) {
            escaped += command->second;
            text.remove_prefix(command->first.size());
            continue;
        }
        if (std::string_view("&%$#_{}").find(text.front()) != std::string_view::npos)
            escaped += '\\';
        escaped += static_cast<unsigned char>(text.front()) < ' ' ? ' ' : text.front();
        text.remove_prefix(1);
    }
    return escaped;
}

std::string markdownTable(const ReportTable& table)
{
    std::string text;
    for (const auto& row : table) {
        text += "| " + joinedCells(row, " | ", markdownText) + " |\n";
        if (&row == &table.front())
            text += "|" + joinedCells(std::vector<std::string>(row.size(), "---"), "|", markdownText) + "|\n";
    }
    return text;
}

std::string latexTable(const ReportTable& table)
{
    std::string text = "\\begin{tabular}{ll" + std::string(table.front().size() - 2, 'r') + "}\n\\hline\n";
    for (const auto& row : table)
        text +=
            joinedCells(row, " & ", latexText) + (&row == &table.front() ? " \\\\\n\\hline\n" : " \\\\\n");
    return text + "\\hline\n\\end{tabular}\n";
}

ReportTable stopsTable(const ExperimentGrid& grid, std::span<const CellSummary> cells, bool withTimes)
{
    const bool isRmse = std::ranges::any_of(cells, &CellSummary::isRmse);
    ReportTable table;
    table.push_back({"Method", "Stop", "Fired", "Labels",
                     isRmse ? "RMSE" : fmt::format("{}, %", sharedMeasure(pointersTo(cells)).title), "ΔSize",
                     isRmse ? "ΔRMSE" : "ΔAcc, points", "Saved, %"});
    if (withTimes)
        table.back().emplace_back("CPU, s");
    for (const CellSummary& cell : cells) {
        const auto shown = [&](MeanEstimate value, double scale, int decimals) {
            const std::string mean = fmt::format("{:.{}f}", scale * value.mean, decimals);
            return cell.runs < 2 ? mean : fmt::format("{} ± {:.{}f}", mean, scale * value.margin, decimals);
        };
        const auto score = [&](MeanEstimate value) {
            return isRmse ? shown(value, 1, 4) : shown(value, 100, 2);
        };
        for (const StopSummary& stop : cell.stops) {
            table.push_back({cell.cell.method(), stopTitle(grid, stop),
                             fmt::format("{}/{}", stop.fired, cell.runs), shown(stop.labels, 1, 1),
                             score(stop.score), shown(stop.deltaSize, 1, 1), score(stop.deltaAcc),
                             shown(stop.saved, 100, 1)});
            if (withTimes)
                table.back().push_back(stop.seconds ? shown(*stop.seconds, 1, 3) : "");
        }
    }
    return table;
}

std::string stopsCsv(const ExperimentGrid& grid, const GridSummary& summary, bool withTimes)
{
    const bool isRmse = std::ranges::any_of(summary.cells, &CellSummary::isRmse);
    std::vector<std::string> measures{"labels", std::string(sharedMeasure(pointersTo(summary.cells)).key),
                                      "delta_size", isRmse ? "delta_rmse" : "delta_acc", "saved"};
    if (withTimes)
        measures.emplace_back("cpu_seconds");
    const bool hasEncoders = grid.encoders != ExperimentGrid().encoders;
    std::string text = fmt::format("data,{}{}model,kernel,sampler,runs,missing,stop,fired",
                                   hasEncoders ? "encoder," : "", grid.goals.size() > 1 ? "goal," : "");
    for (const std::string& measure : measures)
        text += fmt::format(",{0},{0}_margin", measure);
    text += '\n';
    for (const CellSummary& cell : summary.cells) {
        const std::string start =
            fmt::format("{},{}{}{},{},{},{},{}", quotedName(grid.data[cell.cell.data].title()),
                        hasEncoders ? quotedName(cell.cell.encoder) + ',' : "",
                        grid.goals.size() > 1 ? cell.cell.goal + ',' : "", cell.cell.model, cell.cell.kernel,
                        cell.cell.sampler, cell.runs, grid.repeats - cell.runs);
        if (cell.stops.empty())
            text += start + std::string(2 + 2 * measures.size(), ',') + '\n';
        const auto pair = [&](MeanEstimate value) {
            return fmt::format(",{:.6g},{}", value.mean,
                               cell.runs < 2 ? "" : fmt::format("{:.6g}", value.margin));
        };
        for (const StopSummary& stop : cell.stops) {
            text += fmt::format("{},{},{}", start, stopTitle(grid, stop), stop.fired);
            for (const MeanEstimate value :
                 {stop.labels, stop.score, stop.deltaSize, stop.deltaAcc, stop.saved})
                text += pair(value);
            if (withTimes)
                text += stop.seconds ? pair(*stop.seconds) : ",,";
            text += '\n';
        }
    }
    return text;
}

std::vector<std::string> missingRuns(const ExperimentGrid& grid, const GridSummary& summary)
{
    const std::vector<RunId>& runs = summary.missing;
    std::vector<std::string> lines;
    for (std::size_t first = 0, last = 0; first < runs.size(); first = ++last) {
        while (last + 1 < runs.size() && runs[last + 1] == RunId{runs[last].cell, runs[last].repeat + 1})
            ++last;
        const GridCell& cell = summary.cells[runs[first].cell].cell;
        if (first == 0 || runs[first - 1].cell != runs[first].cell)
            lines.push_back(fmt::format("{}, {}: repeats ", grid.data[cell.data].title(), cell.method()));
        else
            lines.back() += ", ";
        lines.back() +=
            std::to_string(runs[first].repeat) + (last > first ? fmt::format("-{}", runs[last].repeat) : "");
    }
    return lines;
}

} // namespace plateau
