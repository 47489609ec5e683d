#include "app/cli/Commands.h"
#include "app/cli/ProgressLine.h"
#include "app/cli/ReadingOptions.h"
#include "app/cli/Terminal.h"
#include "app/cli/commands/StreamPipe.h"
#include "core/stream/StreamSimulation.h"

#include <QJsonArray>
#include <QJsonObject>

namespace plateau::cli {
namespace {

std::vector<OptionRow<StreamOptions>> streamOptionRows()
{
    std::string learners;
    for (const Method& method : streamLearnerCatalog())
        learners += fmt::format("{}{}: {}", learners.empty() ? "" : "\n", method.name, method.description);
    return {
        {{"--learner", "NAME", "The first is the default.\n" + learners},
         [](StreamOptions& options, const Value& value) { options.learner = value.text; }},
        {{"--rate", "P", "The share of items that random asks for (default 0.2)."},
         [](StreamOptions& options, const Value& value) { options.rate = value.number(); }},
        {{"--budget", "N", "Ask for at most so many labels."},
         [](StreamOptions& options, const Value& value) { options.budget = value.whole(1); }},
        {{"--check-share", "P", "Also ask for this share of the items at random, to measure accuracy."},
         [](StreamOptions& options, const Value& value) { options.checkShare = value.number(); }},
        {{"--drift-guard", "", "Check at least 2% of the items, and learn afresh when their accuracy falls."},
         [](StreamOptions& options, const Value&) { options.driftGuard = true; }},
        {{"--stability", "S",
          "Stable means that 500 items moved the weights by at most this (default 0.05)."},
         [](StreamOptions& options, const Value& value) { options.stabilityThreshold = value.number(); }},
        {{"--stop-when-stable", "", "Once stable, ask only for check items."},
         [](StreamOptions& options, const Value&) { options.stopWhenStable = true; }},
        {{"--queried-mean", "", "Centre on the asked items alone, as Liu et al. do."},
         [](StreamOptions& options, const Value&) { options.queriedMean = true; }},
        {{"--seed", "N", "The same seed gives the same results (default 0)."},
         [](StreamOptions& options, const Value& value) { options.seed = value.whole(0, UINT64_MAX); }},
    };
}

QJsonObject streamPointJson(const StreamPoint& point)
{
    return {{"seen", qint64(point.seen)},
            {"labels", qint64(point.labels)},
            {"accuracy", point.accuracy},
            {"macro_f1", point.macroF1}};
}

QJsonArray streamRunsJson(const std::vector<StreamRun>& runs, bool isTimed)
{
    QJsonArray array;
    for (const StreamRun& run : runs) {
        QJsonArray curve;
        for (const StreamPoint& point : run.curve)
            curve.append(streamPointJson(point));
        QJsonObject object = streamPointJson(run.end);
        object["curve"] = curve;
        object["stable"] = run.stable ? QJsonValue(streamPointJson(*run.stable)) : QJsonValue();
        if (isTimed)
            object["seconds"] = run.seconds;
        array.append(object);
    }
    return array;
}

std::vector<std::string> streamMeansRow(const std::string& name, const std::vector<StreamRun>& runs,
                                        bool atStop)
{
    double seen = 0;
    double labels = 0;
    double accuracy = 0;
    double f1 = 0;
    for (const StreamRun& run : runs) {
        const StreamPoint point = atStop ? run.stable.value_or(run.end) : run.end;
        seen += double(point.seen);
        labels += double(point.labels);
        accuracy += point.accuracy;
        f1 += point.macroF1;
    }
    const auto count = double(runs.size());
    return {name,
            fmt::format("{:.0f}", seen / count),
            fmt::format("{:.1f}", labels / count),
            fmt::format("{:.1f}%", 100 * labels / seen),
            fmt::format("{:.2f}%", 100 * accuracy / count),
            fmt::format("{:.2f}%", 100 * f1 / count)};
}

void simulateStream(const Arguments& arguments, const StreamOptions& options)
{
    if (arguments.has("--follow") || arguments.operands()[0] == "-")
        throw UsageError(
            "--simulate shuffles a whole file, so it takes neither --follow nor standard input.");
    const Value protocol = arguments.valueOr("--protocol", "interactive");
    if (protocol.text != "interactive" && protocol.text != "paper")
        protocol.refuse("interactive or paper");
    const bool isPaper = protocol.text == "paper";
    const std::size_t repeats = arguments.valueOr("--repeats", isPaper ? "20" : "5").whole(1, 10000);

    const Source source = readData(arguments.path(0), arguments);
    const StreamSimulation simulation(source.table, isPaper);
    const std::vector<StreamRun> runs = simulation.runAll(options, repeats, ProgressLine().progress());
    if (arguments.json()) {
        printJson(QJsonObject{{"data", source.path},
                              {"items", qint64(source.table.rowCount())},
                              {"protocol", jsonText(protocol.text)},
                              {"learner", jsonText(options.learner)},
                              {"runs", streamRunsJson(runs, arguments.has("--time"))}});
        return;
    }
    printLine(fmt::format("{}, {} protocol, {}: means of {}", counted(source.table.rowCount(), "item"),
                          protocol.text, options.learner, counted(runs.size(), "run")));
    printLine();
    printTable({{"At", "Seen", "Labels", "Share", "Accuracy", "Macro-F1"},
                streamMeansRow("stable, or the end", runs, true),
                streamMeansRow("the end", runs, false)},
               1);
}

void runStream(const Arguments& arguments)
{
    const StreamOptions options = applyRows(arguments, streamOptionRows());
    asUsage([&] { checkStreamOptions(options); });
    if (arguments.has("--embeddings"))
        throw UsageError(
            "A stream takes no --embeddings. Put the numbers in the rows, as columns or an array.");
    if (readOptionsFrom(arguments).labelSets)
        throw UsageError("An item of a stream has one class. For several, make a project with new.");
    if (arguments.has("--simulate")) {
        simulateStream(arguments, options);
        return;
    }
    for (const char* option : {"--protocol", "--repeats", "--time"}) {
        if (arguments.has(option))
            throw UsageError("{} needs --simulate.", option);
    }
    runStreamPipe(arguments, options);
}

} // namespace

Command streamCommand()
{
    const OptionGroup own{
        "Options",
        {{"--follow", "", "At the end of the file, wait for more lines, until Ctrl+C."},
         {"--summary", "", "Write the totals, and no predictions."},
         {"--simulate", "", "Shuffle fully labeled data, stream 80% and score on the rest."},
         {"--protocol", "NAME",
          "interactive (default): numbers are scaled by running statistics.\n"
          "paper: they are scaled to [0, 1] beforehand."},
         {"--repeats", "N", "How many shuffles to simulate (default 5, or 20 with the paper protocol)."},
         {"--time", "", "With --simulate --json, give each run's seconds."}}};
    return {"stream",
            {"DATA"},
            "Learn in one pass, asking for few labels.",
            "Writes a prediction a line, each made before its item's label is seen; the line is empty until "
            "there is a first label. The label column is read only when the learner asks. DATA may be - for "
            "standard input. A line that cannot be read ends the run with an error.",
            {own, groupOf("Learner options", streamOptionRows()), readingOptions()},
            runStream};
}

} // namespace plateau::cli
