#include "core/project/export/Export.h"

#include "core/io/libsvm/Libsvm.h"
#include "core/loop/Status.h"
#include "core/project/export/ExportParts.h"
#include "core/project/file/FeatureCache.h"
#include "core/project/file/Store.h"

#include <QDateTime>

#include <algorithm>

namespace plateau {

ExportSummary exportProject(const Snapshot& snapshot, Learner& learner, const QString& path,
                            const ExportOptions& options, const Progress& progress)
{
    checkExportTarget(snapshot, path);
    const Labels& labels = snapshot.log.labels();
    const Counts counts = countLabels(labels);
    std::vector<Prediction> predictions;
    if (options.predictions &&
        counts.left + counts.elsewhere +
                (options.all || options.notes ? counts.excluded + counts.conflicts : 0) >
            0)
        predictions = learner.predict(snapshot, progress);

    Output output = outputFor(snapshot, snapshot.columns);
    std::vector<Column>& columns = output.table.columns;

    const std::vector<std::size_t> given = columnsWith(columns, Role::Label);
    const std::size_t labelAt =
        given.empty() ? addExportColumn(columns, "label", Role::Label) : given.front();
    if (options.predictions)
        addPredictionColumns(output);
    if (options.annotator)
        output.annotatorColumn = addExportColumn(columns, "annotator", Role::Ignored);
    if (options.time)
        output.timeColumn = addExportColumn(columns, "labeled_at", Role::Ignored);
    const std::size_t noteAt = options.notes ? addExportColumn(columns, "note", Role::Ignored) : 0;
    const std::size_t flagAt = options.notes ? addExportColumn(columns, "flagged", Role::Ignored) : 0;
    if (outputFormat(path, options.write.format).write == writeLibsvm &&
        (libsvmNeedsFeatures(columns) || readEmbeddingWidth(openReader(snapshot)) > 0)) {
        const std::shared_ptr<const ProjectFeatures> features = learner.features(snapshot, progress);
        output.features = {features, &features->items};
    }

    ExportSummary summary;
    std::vector<std::string_view> cells(columns.size());
    const auto addRow = [&](ItemId item, std::string_view packed) {
        const Mark mark = labels.markOf(item);
        const bool isLabeled = mark.state == Mark::State::Labeled;
        const bool isRemarked =
            options.notes && (labels.flags().contains(item) || !labels.noteOf(item).empty());
        if (!labels.isPresent(item) ||
            (!isLabeled && !isRemarked && !options.all && !(options.predictions && mark.waits())))
            return;
        for (std::string_view& cell : cells) {
            cell = packed.substr(0, packed.find(Table::separator));
            packed.remove_prefix(std::min(packed.size(), cell.size() + 1));
        }
        // The imported cell is always replaced: the project may have been made without its labels.
        const std::string label = isLabeled ? targetText(labels, mark.target, columns[labelAt]) : "";
        cells[labelAt] = label;
        std::string predicted;
        std::string confidence;
        if (options.predictions && !isLabeled) {
            cells[*output.predictionColumn] = predicted =
                predictedText(labels, predictions[item].target, columns[labelAt]);
            cells[*output.confidenceColumn] = confidence =
                confidenceText(labels, predictions[item].confidence);
            ++summary.predicted;
        }
        std::string time;
        // Who gave an imported label, and when, is not known.
        if (isLabeled && snapshot.log.events()[mark.event].reason != Reason::Given) {
            const Event& event = snapshot.log.events()[mark.event];
            if (options.annotator)
                cells[*output.annotatorColumn] = event.annotator;
            if (options.time)
                cells[*output.timeColumn] = time =
                    QDateTime::fromMSecsSinceEpoch(event.time).toUTC().toString(Qt::ISODate).toStdString();
        }
        if (options.notes) {
            cells[noteAt] = labels.noteOf(item);
            cells[flagAt] = labels.flags().contains(item) ? "yes" : "";
        }
        summary.labeled += isLabeled ? 1 : 0;
        output.table.append(cells);
        output.items.push_back(item);
    };
    visitItems(openReader(snapshot), snapshot, addRow, progress);

    summary.rows = output.table.rowCount();
    summary.warnings = writeOutput(path, output, options.write, progress);
    if (counts.conflicts > 0)
        summary.warnings.push_back(fmt::format(
            "Items that annotators disagree on have no label until that is settled: {}.", counts.conflicts));
    if (summary.rows == 0)
        summary.warnings.emplace_back("No item has a label yet, so the export has no rows.");
    return summary;
}

} // namespace plateau
