#include "app/cli/Commands.h"
#include "app/cli/ProgressLine.h"
#include "app/cli/ReadingOptions.h"
#include "app/cli/Terminal.h"
#include "core/io/Formats.h"
#include "core/project/Project.h"
#include "core/project/export/ModelExport.h"

#include <QJsonArray>
#include <QJsonObject>

namespace plateau::cli {
namespace {

void runPredict(const Arguments& arguments)
{
    WriteOptions options{.spreadsheetSafe = !arguments.has("--no-spreadsheet-safe"),
                         .probabilities = arguments.has("--probabilities")};
    if (const auto format = arguments.value("--format"))
        options.format = asUsage([&] { return formatNamed(format->text, Access::Write).name; });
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

std::vector<Command> modelCommands()
{
    const OptionGroup predicting{
        "Options",
        {{"--format", "FORMAT", "The format of OUT (default: by its extension)."},
         {"--probabilities", "", "Add a column probability_CLASS for each class."},
         {"--no-spreadsheet-safe", "",
          "Write CSV and TSV cells exactly, even those that a spreadsheet would run."},
         {"--spreadsheet-safe", "", "Put an apostrophe before such cells (the default)."}}};
    return {
        {"predict",
         {"PROJECT DATA OUT"},
         "Apply the project's model to new data.",
         "OUT gets the rows of DATA, with the columns predicted_label and confidence (for numbers, "
         "standard_deviation) added.",
         {predicting, readingOptions()},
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
