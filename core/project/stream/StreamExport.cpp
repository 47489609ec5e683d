#include "core/project/stream/StreamExport.h"

#include "core/project/export/ExportParts.h"
#include "core/project/export/LabelWriter.h"
#include "core/project/stream/StreamStore.h"

#include <algorithm>

namespace plateau {

ExportSummary exportStream(const QString& project, const QString& path, const ExportOptions& options,
                           const Progress& progress)
{
    const Database database(project, Database::Mode::Watch);
    const StreamSetup setup = readStreamSetup(database);
    if (options.write.probabilities || options.write.classColumns)
        throw Error("A stream keeps one class and its margin for each item, and no column for each class. "
                    "Leave those out.");
    if (options.unique || options.byAnnotator)
        throw Error("A stream has one annotator, and does not look for duplicates. Leave those options out.");
    if (options.onlyItems)
        throw Error("A stream is no review, and has no included records. Export a class instead.");
    const auto only = std::ranges::find(setup.classes, options.onlyClass) - setup.classes.begin();
    if (!options.onlyClass.empty() && only == std::ssize(setup.classes))
        throw Error("There is no class \"{}\" to export. Name one of the stream's classes.",
                    options.onlyClass);
    checkExportTarget(project, setup.source, path);
    const std::vector<Event> events = readStreamEvents(database, setup.classes.size());
    const StreamCursor cursor = readStreamCursor(database);

    Output output;
    output.classes = setup.classes;
    output.table.columns = setup.layout.columns;
    output.keptFiles = {project, setup.source};
    LabelWriter writer(output, path, options, "margin");
    const auto addRow = [&](const StreamItem& item) {
        if (!options.onlyClass.empty() &&
            (item.label >= 0 || !options.predictions ? item.label : item.prediction) != only)
            return;
        LabelWriter::Answer answer;
        if (item.label >= 0) {
            const bool isKnown = item.event >= 0 && item.event < std::ssize(events);
            answer = {.label = setup.classes[item.label], .event = isKnown ? &events[item.event] : nullptr};
        } else if (!options.all && !options.predictions) {
            return;
        } else if (item.prediction >= 0) {
            answer = {.prediction = setup.classes[item.prediction],
                      .confidence = fmt::format("{:.4f}", item.margin)};
        }
        std::vector<std::string_view> cells(item.cells.begin(), item.cells.end());
        cells.resize(output.table.columns.size());
        writer.add(item.id, cells, answer);
    };
    visitStreamItems(database, setup, events, addRow, progress);

    ExportSummary summary = writer.write(progress);
    if (!cursor.ended && !setup.follows && (options.all || options.predictions))
        summary.warnings.push_back(
            fmt::format("The stream has reached item {}. Later rows are not in the export.", cursor.rows));
    return summary;
}

} // namespace plateau
