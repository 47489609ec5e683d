#include "app/cli/Commands.h"
#include "app/cli/LearningOptions.h"
#include "app/cli/ProgressLine.h"
#include "app/cli/ReadingOptions.h"
#include "app/cli/Terminal.h"
#include "core/encoders/SourceVectors.h"
#include "core/io/images/Pictures.h"
#include "core/lab/RunJson.h"

#include <algorithm>
#include <numeric>

namespace plateau::cli {
namespace {

template <typename Runs, typename Measure>
double meanOf(const Runs& runs, const Measure& measure)
{
    return std::transform_reduce(runs.begin(), runs.end(), 0.0, std::plus(), measure) / double(runs.size());
}

/// The means over `runs` of the stop that `stopOf` picks from each.
std::vector<std::string> meansRow(const std::string& name, const std::vector<Run>& runs,
                                  const std::function<RunPoint(const Run&)>& stopOf)
{
    const double labels = meanOf(runs, [&](const Run& run) { return double(stopOf(run).labels); });
    const double share =
        meanOf(runs, [&](const Run& run) { return double(stopOf(run).labels) / double(run.all.labels); });
    const double score = meanOf(runs, [&](const Run& run) { return stopOf(run).score(); });
    const double extra = labels - meanOf(runs, [](const Run& run) { return double(run.hpp.labels); });

    std::vector row{name, fmt::format("{:.1f}", labels), fmt::format("{:.1f}%", 100 * share)};
    if (runs.front().all.measure().isShare) {
        const double f1 = meanOf(runs, [&](const Run& run) { return stopOf(run).macroF1; });
        const double lost = meanOf(runs, [](const Run& run) { return run.hpp.score(); }) - score;
        row.insert(row.end(), {fmt::format("{:.2f}%", 100 * score), fmt::format("{:.2f}%", 100 * f1),
                               fmt::format("{:+.1f}", extra), fmt::format("{:.2f}", 100 * lost)});
    } else {
        const double all = meanOf(runs, [](const Run& run) { return run.all.score(); });
        row.insert(row.end(), {fmt::format("{:.4g}", score), fmt::format("{:+.1f}", extra),
                               all > 0 ? fmt::format("{:+.1f}%", 100 * (score / all - 1)) : "-"});
    }
    return row;
}

void printEta(const std::vector<Run>& runs)
{
    std::vector<double> etas;
    for (const Run& run : runs) {
        if (run.eta)
            etas.push_back(*run.eta);
    }
    if (etas.empty())
        return;
    const auto [low, high] = std::ranges::minmax(etas);
    printLine(fmt::format("Automatic η: {:.3g} on average, from {:.3g} to {:.3g}.",
                          meanOf(etas, std::identity()), low, high));
}

QJsonArray runsJson(const std::vector<Run>& runs, bool withSplits)
{
    QJsonArray array;
    for (const Run& run : runs) {
        QJsonArray items;
        for (const ItemId item : run.testItems)
            items.append(qint64(item) + 1);
        QJsonObject object = runJson(run);
        if (withSplits)
            object["test_items"] = items;
        array.append(object);
    }
    return array;
}

void printGoalMeans(const std::vector<Run>& runs)
{
    TextRows rows{{"", "Labels", "Share", std::string(runs.front().all.measure().title), "Lowest"}};
    for (const bool isStop : {true, false}) {
        double labels = 0;
        std::vector<double> scores;
        for (const Run& run : runs) {
            const RunPoint& point = isStop ? run.stops.at("goal").point : run.hpp;
            labels += double(point.labels) / double(runs.size());
            scores.push_back(100 * point.score());
        }
        rows.push_back({isStop ? "stop" : "hindsight", fmt::format("{:.1f}", labels),
                        fmt::format("{:.1f}%", 100 * labels / double(runs.front().all.labels)),
                        fmt::format("{:.2f}%", meanOf(scores, std::identity())),
                        fmt::format("{:.2f}%", std::ranges::min(scores))});
    }
    printTable(rows, 1);
    printLine();
    printLine("Hindsight is where the target was first truly met, which nobody knows at the time.");
}

void printMeans(const std::vector<Run>& runs, const Settings& settings)
{
    if (runs.front().items)
        return printGoalMeans(runs);
    TextRows rows{{"Rule", "Labels", "Share", "Accuracy", "Macro-F1", "ΔSize", "ΔAcc", "Fired"}};
    const bool numbers = runs.front().all.rmse.has_value();
    if (numbers)
        rows.front() = {"Rule", "Labels", "Share", "RMSE", "ΔSize", "ΔRMSE", "Fired"};
    if (runs.front().all.microF1)
        rows.front() = {"Rule", "Labels", "Share", "Micro-F1", "Macro-F1", "ΔSize", "ΔF1", "Fired"};
    std::vector<std::string> rules = settings.rules;
    if (runs.front().stops.contains("all"))
        rules.emplace_back("all");
    for (const std::string& rule : rules) {
        std::size_t fired = 0;
        for (const Run& run : runs)
            fired += run.stops.at(rule).fired ? 1 : 0;
        rows.push_back(meansRow(rule, runs, [&](const Run& run) { return run.stops.at(rule).point; }));
        rows.back().push_back(fmt::format("{}/{}", fired, runs.size()));
    }
    rows.push_back(meansRow("best round", runs, &Run::hpp));
    rows.push_back(meansRow("all labels", runs, &Run::all));
    printTable(rows, 1);
    printLine();
    if (!settings.eta && std::ranges::count(rules, "ms") > 0)
        printEta(runs);
    printLine("Share is of the labels that could be asked for. ΔSize is the labels used beyond");
    printLine(numbers                    ? "the best round, and ΔRMSE the error above that with all labels."
              : runs.front().all.microF1 ? "the best round, and ΔF1 the points of micro-F1 below it."
                                         : "the best round, and ΔAcc the points of accuracy below it.");
}

void runSimulate(const Arguments& arguments)
{
    checkLearningOptions(arguments);
    const std::string protocolName = arguments.valueOr("--protocol", "interactive").text;
    const Protocol protocol = asUsage([&] { return protocolNamed(protocolName); });
    const std::size_t repeats =
        arguments.valueOr("--repeats", protocol == Protocol::Paper ? "20" : "5").whole(1, 10000);

    const Source source = readData(arguments.path(0), arguments);
    Settings settings = settingsFor(arguments, source.table);
    if (protocol == Protocol::Paper && !arguments.has("--model") && settings.model == Settings().model)
        settings.model = linearModel;
    Simulation simulation(source.table, protocol, pictureLoader(imageFolderOf(source)),
                          ProgressLine().progress(), settings);
    prepareChosenEncoder(settings, source.table);
    if (const auto vectors = sourceVectors(settings.encoder, source, ProgressLine().progress()))
        simulation = simulation.with(*vectors);
    const std::vector<Run> runs = simulation.runAll(settings, repeats, ProgressLine().progress());

    if (arguments.json()) {
        printJson(QJsonObject{{"data", source.path},
                              {"items", qint64(source.table.rowCount())},
                              {"protocol", jsonText(protocolName)},
                              {"goal", jsonText(settings.goal)},
                              {"model", jsonText(settings.model)},
                              {"encoder", jsonText(settings.encoder)},
                              {"sampler", jsonText(settings.sampler)},
                              {"runs", runsJson(runs, arguments.has("--splits"))}});
        return;
    }
    printLine(fmt::format("{}, {} protocol, {} with {}: means of {}",
                          counted(source.table.rowCount(), "item"), protocolName, settings.model,
                          settings.sampler, counted(runs.size(), "run")));
    printLine();
    printMeans(runs, settings);
}

} // namespace

Command simulateCommand()
{
    const OptionGroup own{
        "Options",
        {{"--protocol", "NAME",
          "interactive (default): from no labels, as in the window, on 70% of the data, scored on the rest.\n"
          "paper: as in Zhang et al. (2017), with 5% labeled at the start and 20% to score on."},
         {"--repeats", "N", "How many random splits to run (default 5, or 20 with the paper protocol)."},
         {"--splits", "", "With --json, list the items that each run was scored on."}}};
    return {"simulate",
            {"DATA"},
            "Replay labeling on fully labeled data.",
            "A label is revealed only when it is asked for. Every run goes on to the end of the pool, so all "
            "the rules are judged on the same curve.",
            {own, readingOptions(), learningOptions(false)},
            runSimulate};
}

} // namespace plateau::cli
