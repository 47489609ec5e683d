#include "app/cli/Commands.h"
#include "app/cli/ProgressLine.h"
#include "app/cli/Terminal.h"
#include "core/io/Formats.h"
#include "core/io/csv/Csv.h"
#include "core/project/Project.h"
#include "core/project/export/Export.h"
#include "core/project/file/ProjectKind.h"
#include "core/project/stream/StreamExport.h"
#include "core/project/stream/StreamProject.h"

#include <QJsonObject>

namespace plateau::cli {
namespace {

void setExportFormat(ExportOptions& options, const Value& value)
{
    options.write.format = asUsage([&] { return formatNamed(value.text, Access::Write).name; });
}

std::vector<OptionRow<ExportOptions>> exportRows()
{
    return {
        {{"--format", "FORMAT", formatNames(Access::Write) + " (default: by the extension of OUT)."},
         setExportFormat},
        {{"--all", "", "Write every item, not only the labeled ones."},
         [](ExportOptions& options, const Value&) { options.all = true; }},
        {{"--predictions", "",
          "Add the columns predicted_label and confidence (for numbers, standard_deviation), for items with "
          "no label."},
         [](ExportOptions& options, const Value&) { options.predictions = true; }},
        {{"--with-annotator", "", "Add the column annotator: who gave each label."},
         [](ExportOptions& options, const Value&) { options.annotator = true; }},
        {{"--with-time", "", "Add the column labeled_at: when each label was given, in UTC."},
         [](ExportOptions& options, const Value&) { options.time = true; }},
        {{"--with-notes", "", "Add the columns note and flagged, and the unlabeled items that have either."},
         [](ExportOptions& options, const Value&) { options.notes = true; }},
        {{"--spreadsheet-safe", "", "Keep a spreadsheet from running text that looks like a formula."},
         [](ExportOptions& options, const Value&) { options.write.spreadsheetSafe = true; }},
    };
}

ExportSummary exportEither(const QString& projectPath, const QString& path, const ExportOptions& options)
{
    if (projectKind(projectPath) == ProjectKind::Stream)
        return exportStream(StreamProject(projectPath).path(), path, options, ProgressLine().progress());
    Project project(projectPath);
    Learner learner;
    // The model starts from the last round's, so predictions must not depend on whether status was called.
    if (options.predictions)
        learner.catchUp(project, ProgressLine().progress());
    return exportProject(project.snapshot(), learner, path, options, ProgressLine().progress());
}

void runExport(const Arguments& arguments)
{
    const ExportOptions options = applyRows(arguments, exportRows());
    const QString path = arguments.path(1);
    ExportSummary summary = exportEither(arguments.path(0), path, options);
    for (std::string& warning : summary.warnings)
        warning = withFlag(warning, formulaRemedy);
    printWarnings(summary.warnings);

    if (arguments.json()) {
        printJson(QJsonObject{{"path", path},
                              {"rows", qint64(summary.rows)},
                              {"labeled", qint64(summary.labeled)},
                              {"predicted", qint64(summary.predicted)},
                              {"warnings", jsonTexts(summary.warnings)}});
    } else {
        printLine(fmt::format("Wrote {} to {}: {} labeled, {} predicted.", counted(summary.rows, "item"),
                              path.toStdString(), summary.labeled, summary.predicted));
    }
}

} // namespace

Command exportCommand()
{
    return {"export",
            {"PROJECT OUT"},
            "Write the labeled items to a file.",
            "They keep their order and their columns, and the label column is filled in.",
            {groupOf("Options", exportRows())},
            runExport};
}

} // namespace plateau::cli
