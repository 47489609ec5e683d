#include "core/project/export/Export.h"

#include "core/io/libsvm/Libsvm.h"
#include "core/loop/Status.h"
#include "core/project/export/ExportParts.h"
#include "core/project/export/LabelWriter.h"
#include "core/project/file/FeatureCache.h"
#include "core/project/file/Store.h"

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
    LabelWriter writer(output, options);
    const std::size_t noteAt = options.notes ? addExportColumn(columns, "note", Role::Ignored) : 0;
    const std::size_t flagAt = options.notes ? addExportColumn(columns, "flagged", Role::Ignored) : 0;
    if (outputFormat(path, options.write.format).write == writeLibsvm &&
        (libsvmNeedsFeatures(columns) || readEmbeddingWidth(openReader(snapshot)) > 0)) {
        const std::shared_ptr<const ProjectFeatures> features = learner.features(snapshot, progress);
        output.features = {features, &features->items};
    }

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
        LabelWriter::Answer answer;
        if (isLabeled) {
            answer.label = targetText(labels, mark.target, writer.labelColumn());
            // Who gave an imported label, and when, is not known.
            if (const Event& event = snapshot.log.events()[mark.event]; event.reason != Reason::Given)
                answer.event = &event;
        } else if (options.predictions) {
            answer.prediction = predictedText(labels, predictions[item].target, writer.labelColumn());
            answer.confidence = confidenceText(labels, predictions[item].confidence);
        }
        if (options.notes) {
            cells[noteAt] = labels.noteOf(item);
            cells[flagAt] = labels.flags().contains(item) ? "yes" : "";
        }
        writer.add(item, cells, answer);
    };
    visitItems(openReader(snapshot), snapshot, addRow, progress);

    std::vector<std::string> warnings;
    if (counts.conflicts > 0)
        warnings.push_back(fmt::format(
            "Items that annotators disagree on have no label until that is settled: {}.", counts.conflicts));
    return writer.write(path, progress, warnings);
}

} // namespace plateau
