#include "core/project/stream/StreamExport.h"

#include "core/project/export/ExportParts.h"
#include "core/project/file/Store.h"
#include "core/project/stream/StreamStore.h"

#include <QDateTime>

namespace plateau {

ExportSummary exportStream(const QString& project, const QString& path, const ExportOptions& options,
                           const Progress& progress)
{
    const Database database(project, Database::Mode::Read);
    const StreamSetup setup = readStreamSetup(database);
    checkExportTarget(project, setup.source, path);
    const std::vector<Event> events = readStreamEvents(database, setup.classes.size());
    const StreamCursor cursor = readStreamCursor(database);

    Output output;
    output.classes = setup.classes;
    output.table.columns = setup.layout.columns;
    output.keptFiles = {project, setup.source};
    std::vector<Column>& columns = output.table.columns;
    const std::vector<std::size_t> given = columnsWith(columns, Role::Label);
    const std::size_t labelAt =
        given.empty() ? addExportColumn(columns, "label", Role::Label) : given.front();
    if (options.predictions) {
        output.predictionColumn = addExportColumn(columns, "predicted_label", Role::Ignored);
        output.confidenceColumn = addExportColumn(columns, "margin", Role::Ignored);
    }
    if (options.annotator)
        output.annotatorColumn = addExportColumn(columns, "annotator", Role::Ignored);
    if (options.time)
        output.timeColumn = addExportColumn(columns, "labeled_at", Role::Ignored);

    ExportSummary summary;
    const auto addRow = [&](StreamItem& item) {
        const bool isLabeled = item.label >= 0;
        if (!isLabeled && !options.all && !options.predictions)
            return;
        std::vector<std::string>& cells = item.cells;
        cells.resize(output.table.columns.size());
        cells[labelAt] = isLabeled ? setup.classes[item.label] : "";
        if (isLabeled) {
            if (item.event < 0 || item.event >= std::ssize(events))
                throw Error("{} changed during the export. Export it again.", project.toStdString());
            const Event& event = events[item.event];
            if (options.annotator)
                cells[*output.annotatorColumn] = event.annotator;
            if (options.time)
                cells[*output.timeColumn] =
                    QDateTime::fromMSecsSinceEpoch(event.time).toUTC().toString(Qt::ISODate).toStdString();
            ++summary.labeled;
        } else if (options.predictions && item.prediction >= 0) {
            cells[*output.predictionColumn] = setup.classes[item.prediction];
            cells[*output.confidenceColumn] = fmt::format("{:.4f}", item.margin);
            ++summary.predicted;
        }
        output.table.append(std::span<const std::string>(cells));
        output.items.push_back(item.id);
    };
    // In slices, so that a label's commit never waits long.
    constexpr std::int64_t slice = 1000;
    for (std::int64_t first = 0; first < cursor.rows; first += slice) {
        progress.step("Reading", std::size_t(first), std::size_t(cursor.rows));
        for (StreamItem& item : readStreamItems(database, setup, ItemId(first), slice))
            addRow(item);
    }

    summary.rows = output.table.rowCount();
    summary.warnings = writeOutput(path, output, options.write, progress);
    if (summary.rows == 0)
        summary.warnings.emplace_back("No item has a label yet, so the export has no rows.");
    if (!cursor.ended && !setup.follows && (options.all || options.predictions))
        summary.warnings.push_back(
            fmt::format("The stream has reached item {}. Later rows are not in the export.", cursor.rows));
    return summary;
}

} // namespace plateau
