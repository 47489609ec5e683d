#include "app/cli/Commands.h"
#include "app/cli/ProgressLine.h"
#include "app/cli/ReadingOptions.h"
#include "app/cli/Terminal.h"
#include "core/io/Formats.h"
#include "core/io/csv/Csv.h"
#include "core/project/Project.h"
#include "core/project/export/ModelExport.h"

#include <QJsonArray>
#include <QJsonObject>

namespace plateau::cli {
namespace {

void runPredict(const Arguments& arguments)
{
    WriteOptions options{.spreadsheetSafe = arguments.has("--spreadsheet-safe"),
                         .probabilities = arguments.has("--probabilities")};
    if (const auto format = arguments.value("--format"))
        options.format = asUsage([&] { return formatNamed(format->text, Access::Write).name; });
    Project project(arguments.path(0), Opening::Read);
    const Source source = readData(arguments.path(1), arguments, "--embeddings", project.task().hasSets);
    Learner().catchUp(project, ProgressLine().progress());
    const QString path = arguments.path(2);
    ExportSummary summary = predictFile(project.snapshot(), source, path, options, ProgressLine().progress());
    for (std::string& warning : summary.warnings)
        warning = withFlag(warning, formulaRemedy);
    printWarnings(summary.warnings);
    if (arguments.json())
        printJson(QJsonObject{{"path", path},
                              {"predicted", qint64(summary.predicted)},
                              {"warnings", jsonTexts(summary.warnings)}});
    else
        printLine(
            fmt::format("Wrote {} to {}.", counted(summary.predicted, "prediction"), path.toStdString()));
}

} // namespace

Command predictCommand()
{
    const OptionGroup own{
        "Options",
        {{"--format", "FORMAT", "The format of OUT (default: by its extension)."},
         {"--probabilities", "", "Add a column probability_CLASS for each class."},
         {"--spreadsheet-safe", "", "Keep a spreadsheet from running text that looks like a formula."}}};
    return {"predict",
            {"PROJECT DATA OUT"},
            "Apply the project's model to new data.",
            "OUT gets the rows of DATA, with the columns predicted_label and confidence (for numbers, "
            "standard_deviation) added.",
            {own, readingOptions()},
            runPredict};
}

} // namespace plateau::cli
