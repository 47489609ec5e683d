#include "app/cli/Commands.h"
#include "app/cli/ProgressLine.h"
#include "app/cli/Terminal.h"
#include "core/data/GivenLabels.h"
#include "core/experiment/PaperTables.h"
#include "core/io/Source.h"
#include "core/io/files/AtomicFile.h"
#include "core/lab/GridFile.h"
#include "core/lab/GridReport.h"

#include <QDir>
#include <QJsonDocument>

#include <set>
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
    const Value given = arguments.valueOr("--shard", "0/1");
    const std::size_t slash = given.text.find('/');
    if (slash == std::string::npos)
        given.refuse("I/N, such as 0/4");
    const std::size_t count = Value{"N of --shard I/N", given.text.substr(slash + 1)}.whole(1);
    return {Value{"I of --shard I/N", given.text.substr(0, slash)}.whole(0, count - 1), count};
}

void printDocument(const std::string& text)
{
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);)
        printLine(line);
}

void runExperimentGrid(const Arguments& arguments)
{
    refuseExperimentOptions(arguments, {"--format", "--times", "--images", "--repeats", "--tables"});
    const Shard shard = shardFrom(arguments);
    const GridOutcome outcome =
        runGrid(readGrid(arguments.path(1)), arguments.path(2), shard, {}, ProgressLine().progress());
    printWarnings(outcome.warnings);
    printResult(arguments, QJsonObject{{"ran", qint64(outcome.ran)}, {"kept", qint64(outcome.kept)}},
                fmt::format("Did {}, and kept {} from before.", counted(outcome.ran, "run"), outcome.kept));
}

void reportExperiment(const Arguments& arguments)
{
    refuseExperimentOptions(arguments, {"--shard", "--images", "--repeats", "--tables"});
    const std::string name = arguments.valueOr("--format", arguments.json() ? "json" : "markdown").text;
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

std::vector<PaperExperiment> chosenTables(const std::vector<PaperExperiment>& tables,
                                          const Arguments& arguments)
{
    const std::optional<Value> given = arguments.value("--tables");
    if (!given)
        return tables;
    std::set<std::size_t> numbers;
    for (const QString& number : jsonText(given->text).split(','))
        numbers.insert(Value{"--tables", number.toStdString()}.whole(1, tables.size()));
    std::vector<PaperExperiment> chosen;
    chosen.reserve(numbers.size());
    for (const std::size_t number : numbers)
        chosen.push_back(tables[number - 1]);
    return chosen;
}

std::vector<PaperExperiment> paperExperimentsFrom(const Arguments& arguments)
{
    const std::size_t repeats = arguments.valueOr("--repeats", "20").whole(1, 10'000);
    const std::string& folder = arguments.operands()[1];
    std::vector<PaperExperiment> experiments = chosenTables(uciExperiments(folder, repeats), arguments);
    std::optional<Value> images = arguments.value("--images");
    QStringList lacking;
    for (const GridData& data : experiments.front().grid.data) {
        if (!QFileInfo::exists(QString::fromStdString(data.path)))
            lacking << QString::fromStdString(data.name + ".csv");
    }
    const bool isImageFolder =
        std::cmp_equal(lacking.size(), experiments.front().grid.data.size()) && !images &&
        !arguments.has("--tables") &&
        QDir(arguments.path(1)).entryList(QDir::Dirs | QDir::NoDotAndDotDot).size() >= 2;
    if (isImageFolder) {
        experiments.clear();
        images = Value{{}, folder};
    } else if (!lacking.empty()) {
        throw Error("{} lacks {}. docs/measurements/reproduction.md says how to prepare the nine sets.",
                    folder, lacking.join(", ").toStdString());
    }
    if (images) {
        const Source source = readSource(images->path(), {}, ProgressLine().progress());
        experiments.push_back(imageExperiment(images->text, givenLabels(source.table).classes, repeats));
    }
    return experiments;
}

GridOutcome runPaperExperiment(const PaperExperiment& experiment, const QString& folder, Shard shard)
{
    const ProgressLine line;
    const auto report = [&](std::string_view stage, double fraction) {
        if (line.progress().report)
            line.progress().report(fmt::format("{}: {}", experiment.folder, stage), fraction);
    };
    return runGrid(experiment.grid, folder, shard, {}, {line.progress().stop, report});
}

void reproducePaper(const Arguments& arguments)
{
    refuseExperimentOptions(arguments, {"--format", "--times"});
    const Shard shard = shardFrom(arguments);
    std::string tables = "# Zhang et al. (2017), reproduced\n\nInitial, HPP and All give labels / accuracy "
                         "in %. Rules give ΔSize / ΔAcc in points.\n";
    QJsonObject reports;
    for (const PaperExperiment& experiment : paperExperimentsFrom(arguments)) {
        const QString folder = arguments.path(2) + '/' + jsonText(experiment.folder);
        printWarnings(runPaperExperiment(experiment, folder, shard).warnings);
        if (shard.count > 1)
            continue;
        const GridResults results = loadResults(folder);
        const bool timed = results.grid.timeAlone;
        saveGridReport(folder, results, ReportFormat::Markdown, timed);
        tables += paperTables(experiment, summarize(results.grid, results.runs));
        if (arguments.json())
            reports[jsonText(experiment.folder)] =
                QJsonDocument::fromJson(
                    QByteArray::fromStdString(gridReport(results, ReportFormat::Json, timed)))
                    .object();
    }
    if (shard.count == 1)
        writeFile(arguments.path(2) + "/tables.md", tables);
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
         {"--tables", "N[,N…]", "For reproduce: only these of Tables 1 to 5."},
         {"--images", "FOLDER", "For reproduce: also run each pair of this image folder's classes."},
         {"--repeats", "N", "For reproduce: how many random splits to run (default 20)."}}};
    return {"experiment",
            {"run GRID OUT", "report OUT", "reproduce FOLDER OUT"},
            "Run grids of simulations, and report on them.",
            "GRID is a JSON file whose lists are crossed, and OUT a folder. Each run is saved as it ends, so "
            "the same command resumes. report also saves figures in OUT. reproduce rebuilds Tables 1 to 5 of "
            "Zhang et al. (2017) from a FOLDER with the nine UCI sets, or their image experiment from a "
            "folder of pictures with a subfolder a class.",
            {own},
            runExperiment};
}

} // namespace plateau::cli
