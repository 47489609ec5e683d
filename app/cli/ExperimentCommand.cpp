#include "app/cli/Commands.h"
#include "app/cli/ProgressLine.h"
#include "app/cli/Terminal.h"
#include "core/data/GivenLabels.h"
#include "core/experiment/PaperTables.h"
#include "core/io/AtomicFile.h"
#include "core/io/GridFile.h"
#include "core/io/GridReport.h"
#include "core/io/Source.h"

#include <QFileInfo>
#include <QJsonDocument>

#include <sstream>

namespace plateau::cli {
namespace {

void refuseExperimentOptions(const Arguments& arguments, const std::vector<std::string>& options)
{
    for (const std::string& option : options) {
        if (arguments.has(option))
            throw UsageError("experiment {} does not take {}.", arguments.operands().front(), option);
    }
}

Shard shardFrom(const Arguments& arguments)
{
    const std::optional<Value> given = arguments.value("--shard");
    if (!given)
        return {};
    const std::size_t slash = given->text.find('/');
    if (slash == std::string::npos)
        given->refuse("I/N, such as 0/4");
    const std::size_t count = Value{"N of --shard I/N", given->text.substr(slash + 1)}.whole(1);
    return {Value{"I of --shard I/N", given->text.substr(0, slash)}.whole(0, count - 1), count};
}

void printDocument(const std::string& text)
{
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);)
        printLine(line);
}

void runExperimentGrid(const Arguments& arguments)
{
    refuseExperimentOptions(arguments, {"--format", "--times", "--images", "--repeats"});
    const Shard shard = shardFrom(arguments);
    const GridOutcome outcome =
        runGrid(readGrid(arguments.path(1)), arguments.path(2), shard, {}, ProgressLine().progress());
    printWarnings(outcome.warnings);
    if (arguments.json())
        printJson(QJsonObject{{"ran", qint64(outcome.ran)}, {"kept", qint64(outcome.kept)}});
    else
        printLine(fmt::format("Did {}, and kept {} from before.", counted(outcome.ran, "run"), outcome.kept));
}

void reportExperiment(const Arguments& arguments)
{
    refuseExperimentOptions(arguments, {"--shard", "--images", "--repeats"});
    const std::string name =
        arguments.value("--format").value_or(Value{{}, arguments.json() ? "json" : "markdown"}).text;
    const ReportFormat format = asUsage([&] { return reportFormatNamed(name); });
    if (arguments.json() && format != ReportFormat::Json)
        throw UsageError("--json and --format {} contradict each other. Give one of them.", name);
    const GridResults results = loadResults(arguments.path(1));
    const std::string report = gridReport(results, format, arguments.has("--times"));
    if (format == ReportFormat::Json)
        printJson(QJsonDocument::fromJson(QByteArray::fromStdString(report)).object());
    else
        printDocument(report);
    std::vector<std::string> warnings;
    for (const std::string& line : missingRuns(results.grid, summarize(results.grid, results.runs)))
        warnings.push_back("Runs are missing for " + line);
    try {
        saveGridReport(arguments.path(1), results, format, arguments.has("--times"));
    } catch (const Error& error) {
        // Someone else's results can still be read.
        warnings.emplace_back(error.what());
    }
    printWarnings(warnings);
}

std::vector<PaperExperiment> paperExperimentsFrom(const Arguments& arguments)
{
    const std::size_t repeats = arguments.value("--repeats").value_or(Value{{}, "20"}).whole(1, 10'000);
    std::vector<PaperExperiment> experiments = uciExperiments(arguments.operands()[1], repeats);
    std::string lacking;
    for (const GridData& data : experiments.front().grid.data) {
        if (!QFileInfo::exists(QString::fromStdString(data.path)))
            lacking += (lacking.empty() ? "" : ", ") + data.name + ".csv";
    }
    if (!lacking.empty())
        throw Error("{} lacks {}. docs/reproduction.md says how to prepare the nine sets.",
                    arguments.operands()[1], lacking);
    if (const auto images = arguments.value("--images")) {
        const Source source = readSource(images->path(), {}, ProgressLine().progress());
        const auto pairs = imageExperiments(images->text, givenLabels(source.table).classes, repeats);
        experiments.insert(experiments.end(), pairs.begin(), pairs.end());
    }
    return experiments;
}

void reproducePaper(const Arguments& arguments)
{
    refuseExperimentOptions(arguments, {"--format", "--times"});
    const Shard shard = shardFrom(arguments);
    std::string tables = "# Zhang et al. (2017), reproduced\n\nInitial, HPP and All give labels / accuracy "
                         "in %. Rules give ΔSize / ΔAcc in points.\n";
    std::string times;
    QJsonObject reports;
    for (const PaperExperiment& experiment : paperExperimentsFrom(arguments)) {
        const QString folder = arguments.path(2) + '/' + jsonText(experiment.folder);
        printWarnings(runGrid(experiment.grid, folder, shard, {}, ProgressLine().progress()).warnings);
        if (shard.count > 1)
            continue;
        const GridResults results = loadResults(folder);
        const GridSummary summary = summarize(results.grid, results.runs);
        saveGridReport(folder, results, ReportFormat::Markdown, true);
        if (experiment.folder.starts_with("images"))
            tables += std::exchange(times, {});
        tables += fmt::format("\n## {}\n\n{}", experiment.title,
                              markdownTable(paperStopsTable(results.grid, summary)));
        if (results.grid.timeAlone)
            times = "\n## Table 5: CPU seconds up to the stop, SVM with US\n\n" +
                    markdownTable(paperTimesTable(results.grid, summary));
        if (arguments.json())
            reports[jsonText(experiment.folder)] =
                QJsonDocument::fromJson(
                    QByteArray::fromStdString(gridReport(results, ReportFormat::Json, true)))
                    .object();
    }
    tables += times;
    if (shard.count == 1) {
        AtomicFile file(arguments.path(2) + "/tables.md");
        file.write(tables);
        file.commit();
    }
    if (arguments.json())
        printJson(reports);
    else
        printDocument(
            shard.count == 1 ? tables : "This shard is done. Once all are, run the command without --shard.");
}

void runExperiment(const Arguments& arguments)
{
    const std::string& action = arguments.operands().front();
    if (action == "run")
        runExperimentGrid(arguments);
    else if (action == "report")
        reportExperiment(arguments);
    else
        reproducePaper(arguments);
}

} // namespace

Command experimentCommand()
{
    const OptionGroup own{
        "Options",
        {{"--shard", "I/N", "For run and reproduce: do only part I of N, counting from 0."},
         {"--format", "NAME", "For report: markdown (default), csv, latex or json."},
         {"--times", "", "For report: add CPU times, which differ from run to run."},
         {"--images", "FOLDER", "For reproduce: also run each pair of this image folder's classes."},
         {"--repeats", "N", "For reproduce: how many random splits to run (default 20)."}}};
    return {"experiment",
            {"run GRID OUT", "report OUT", "reproduce UCI_FOLDER OUT"},
            "Run grids of simulations, and report on them.",
            "GRID is a JSON file whose lists are crossed, and OUT a folder. Each run is saved as it ends, so "
            "the same command resumes. report also saves figures in OUT. reproduce rebuilds Tables 1 to 5 of "
            "Zhang et al. (2017).",
            {own},
            runExperiment};
}

} // namespace plateau::cli
