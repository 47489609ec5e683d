#include "app/cli/Commands.h"
#include "app/cli/ProgressLine.h"
#include "app/cli/ReadingOptions.h"
#include "app/cli/Terminal.h"
#include "core/goals/find/Stages.h"
#include "core/io/Formats.h"
#include "core/project/Project.h"
#include "core/project/export/Export.h"
#include "core/project/export/ModelExport.h"
#include "core/project/file/ProjectKind.h"
#include "core/project/stream/StreamExport.h"
#include "core/project/stream/StreamProject.h"
#include "core/wording/GoalText.h"
#include "core/wording/StreamReadout.h"

#include <QJsonArray>
#include <QJsonObject>

namespace plateau::cli {

namespace {

/// The options of both `export` and `predict`.
std::vector<OptionRow<WriteOptions>> writingRows()
{
    return {
        {{"--format", "FORMAT", formatNames(Access::Write) + " (default: by the extension of OUT)."},
         [](WriteOptions& options, const Value& value) {
             options.format = asUsage([&] { return formatNamed(value.text, Access::Write).name; });
         }},
        {{"--probabilities", "", "Add predictions, with a column probability_CLASS for each class."},
         [](WriteOptions& options, const Value&) { options.probabilities = true; }},
        {{"--no-spreadsheet-safe", "",
          "Write CSV and TSV cells exactly, even those that a spreadsheet would run."},
         [](WriteOptions& options, const Value&) { options.spreadsheetSafe = false; }},
        {{"--spreadsheet-safe", "", "Put an apostrophe before such cells (the default)."},
         [](WriteOptions& options, const Value&) { options.spreadsheetSafe = true; }},
    };
}

std::vector<OptionRow<ExportOptions>> exportRows()
{
    return {
        {{"--all", "", "Write every item, not only the labeled ones."},
         [](ExportOptions& options, const Value&) { options.all = true; }},
        {{"--class", "NAME", "Write only the items that have that class."},
         [](ExportOptions& options, const Value& value) {
             if (value.text.empty())
                 value.refuse("the name of a class");
             options.onlyClass = value.text;
         }},
        {{"--included", "",
          "Under the goal find, write the included records once each: by their full text, once one is "
          "decided."},
         [](ExportOptions& options, const Value&) { options.onlyItems.emplace(); }},
        {{"--unique", "", "Write one row for each group of duplicates."},
         [](ExportOptions& options, const Value&) { options.unique = true; }},
        {{"--by-annotator", "",
          "Add a column decision_by_NAME for each annotator's own decisions, and the items in conflict."},
         [](ExportOptions& options, const Value&) { options.byAnnotator = true; }},
        {{"--predictions", "",
          "Add the columns predicted_label and confidence (for numbers, standard_deviation), for items with "
          "no label."},
         [](ExportOptions& options, const Value&) { options.predictions = true; }},
        {{"--class-columns", "",
          "Where an item may have several classes, add a 0/1 column label_CLASS for each."},
         [](ExportOptions& options, const Value&) { options.write.classColumns = true; }},
        {{"--with-annotator", "", "Add the column annotator: who gave each label."},
         [](ExportOptions& options, const Value&) { options.annotator = true; }},
        {{"--with-time", "", "Add the column labeled_at: when each label was given, in UTC."},
         [](ExportOptions& options, const Value&) { options.time = true; }},
        {{"--with-notes", "", "Add the columns note and flagged, and the unlabeled items that have either."},
         [](ExportOptions& options, const Value&) { options.notes = true; }},
    };
}

/// @return the summary, and how right any predictions are.
std::pair<ExportSummary, Readout> exportEither(const QString& projectPath, const QString& path,
                                               ExportOptions options)
{
    if (projectKind(projectPath) == ProjectKind::Stream) {
        const StreamProject stream(projectPath, Opening::Read);
        return {exportStream(stream.path(), path, options, ProgressLine().progress()), streamReadout(stream)};
    }
    Project project(projectPath, Opening::Read);
    if (options.onlyItems) {
        checkScreensRecords(project.settings());
        options.onlyItems = includedItems(project.log(), project.settings());
    }
    Learner learner;
    // The model starts from the last round's, so predictions must not depend on whether status was called.
    if (options.predictions || goalText(project.settings().goal).columns)
        learner.catchUp(project, ProgressLine().progress());
    return {exportProject(project.snapshot(), learner, path, options, ProgressLine().progress()),
            readoutOf(project.status(), project.settings())};
}

void runExport(const Arguments& arguments)
{
    const WriteOptions write = applyRows(arguments, writingRows());
    const ExportOptions options =
        applyRows(arguments, exportRows(), {.write = write, .predictions = write.probabilities});
    const QString path = arguments.path(1);
    const auto [summary, readout] = exportEither(arguments.path(0), path, options);
    printWarnings(summary.warnings);

    if (arguments.json()) {
        printJson(QJsonObject{{"path", path},
                              {"rows", qint64(summary.rows)},
                              {"labeled", qint64(summary.labeled)},
                              {"predicted", qint64(summary.predicted)},
                              {"quality", summary.predicted > 0 ? readout.predictionQuality : QJsonValue()},
                              {"rest", summary.predicted > 0 ? restJson(readout) : QJsonValue()},
                              {"warnings", jsonTexts(summary.warnings)}});
    } else {
        printLine(fmt::format("Wrote {} to {}: {} labeled, {} predicted.", counted(summary.rows, "item"),
                              path.toStdString(), summary.labeled, summary.predicted));
        if (summary.predicted > 0)
            printLine(readout.predictionQuality.toStdString());
    }
}

void runPredict(const Arguments& arguments)
{
    const WriteOptions options = applyRows(arguments, writingRows());
    Project project(arguments.path(0), Opening::Read);
    const Source source = readData(arguments.path(1), arguments, "--embeddings", project.settings().task);
    Learner().catchUp(project, ProgressLine().progress());
    const QString path = arguments.path(2);
    const ExportSummary summary =
        predictFile(project.snapshot(), source, path, options, ProgressLine().progress());
    printWarnings(summary.warnings);
    printResult(arguments,
                QJsonObject{{"path", path},
                            {"predicted", qint64(summary.predicted)},
                            {"warnings", jsonTexts(summary.warnings)}},
                fmt::format("Wrote {} to {}.", counted(summary.predicted, "prediction"), path.toStdString()));
}

void runModel(const Arguments& arguments)
{
    Project project(arguments.path(0), Opening::Read);
    Learner().catchUp(project, ProgressLine().progress());
    try {
        exportModel(project.snapshot(), arguments.path(1), ProgressLine().progress(),
                    arguments.has("--with-rows") ? ModelRows::With : ModelRows::Without);
    } catch (const ModelNeedsRows& error) {
        throw Error("{} To export it all the same, add --with-rows.", error.what());
    }
    printResult(arguments, QJsonObject{{"path", arguments.path(1)}},
                fmt::format("Wrote the model to {}.", arguments.path(1).toStdString()));
}

} // namespace

std::vector<Command> exportCommands()
{
    const OptionGroup writing = groupOf("Writing options", writingRows());
    return {
        {"export",
         {"PROJECT OUT"},
         "Write the labeled items to a file.",
         "They keep their order and their columns, and the label column is filled in.",
         {groupOf("Options", exportRows()), writing},
         runExport},
        {"predict",
         {"PROJECT DATA OUT"},
         "Apply the project's model to new data.",
         "OUT gets the rows of DATA, with the columns predicted_label and confidence (for numbers, "
         "standard_deviation) added.",
         {writing, readingOptions()},
         runPredict},
        {"model",
         {"PROJECT OUT"},
         "Write the project's model as JSON.",
         "It holds the classes, the weights, and how cells become features, but no row of the data.",
         {{"Options",
           {{"--with-rows", "", "Keep the rows of the data that a kernel model compares items with."}}}},
         runModel},
    };
}

} // namespace plateau::cli
