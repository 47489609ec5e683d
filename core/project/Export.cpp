#include "core/project/Export.h"

#include "core/io/Libsvm.h"
#include "core/loop/Status.h"
#include "core/project/FeatureCache.h"
#include "core/project/Store.h"

#include <QDateTime>
#include <QFileInfo>

#include <algorithm>
#include <filesystem>

namespace plateau {
namespace {

void checkExportTarget(const Snapshot& snapshot, const QString& path)
{
    const auto refuse = [&](const QString& kept, std::string_view what) {
        std::error_code missing;
        if (!kept.isEmpty() &&
            std::filesystem::equivalent(QFileInfo(path).filesystemAbsoluteFilePath(),
                                        QFileInfo(kept).filesystemAbsoluteFilePath(), missing))
            throw Error("{} is {}, which an export never replaces. Choose another name.", path.toStdString(),
                        what);
    };
    refuse(snapshot.path, "the project itself");
    refuse(snapshot.sourcePath, "the file that was imported");
    refuse(snapshot.testPath, "the project's test file");
}

/// Adds a column called `stem`, or stem_2 and so on if that is taken in any case of letters.
/// @return its position.
std::size_t addExportColumn(std::vector<Column>& columns, const std::string& stem, Role role)
{
    std::string name = stem;
    const auto clashes = [&](const Column& column) {
        return QString::fromStdString(column.name).trimmed().toLower() == QString::fromStdString(name);
    };
    for (int number = 2; std::ranges::any_of(columns, clashes); ++number)
        name = fmt::format("{}_{}", stem, number);
    columns.push_back({name, role});
    return columns.size() - 1;
}

std::string targetText(const Labels& labels, Target target, const Column& labelColumn)
{
    if (!labels.classes().empty())
        return labels.findClass(ClassId(target))->name;
    std::string text = fmt::format("{}", target);
    if (labelColumn.decimalComma)
        std::ranges::replace(text, '.', ',');
    return text;
}

} // namespace

ExportSummary exportProject(const Snapshot& snapshot, Learner& learner, const QString& path,
                            const ExportOptions& options, const Progress& progress)
{
    checkExportTarget(snapshot, path);
    const Labels& labels = snapshot.log.labels();
    const Counts counts = countLabels(labels);
    std::vector<Prediction> predictions;
    if (options.predictions && counts.left + (options.all ? counts.excluded : 0) > 0)
        predictions = learner.predict(snapshot, progress);

    Output output;
    for (const LabelClass& labelClass : labels.classes())
        output.classes.push_back(labelClass.name);
    std::vector<Column>& columns = output.table.columns;
    columns = snapshot.columns;
    const std::vector<std::size_t> given = columnsWith(columns, Role::Label);
    const std::size_t labelAt =
        given.empty() ? addExportColumn(columns, "label", Role::Label) : given.front();
    if (options.predictions) {
        output.predictionColumn = addExportColumn(columns, "predicted_label", Role::Ignored);
        output.confidenceColumn = addExportColumn(columns, "confidence", Role::Ignored);
    }
    if (options.annotator)
        output.annotatorColumn = addExportColumn(columns, "annotator", Role::Ignored);
    if (options.time)
        output.timeColumn = addExportColumn(columns, "labeled_at", Role::Ignored);
    output.imageFolder = snapshot.imageFolder;
    output.keptFiles = {snapshot.path, snapshot.sourcePath, snapshot.testPath};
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
        if (!isLabeled && !options.all && !(options.predictions && mark.waits()))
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
                targetText(labels, predictions[item].target, columns[labelAt]);
            cells[*output.confidenceColumn] = confidence =
                fmt::format("{:.4f}", predictions[item].confidence);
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
        summary.labeled += isLabeled ? 1 : 0;
        output.table.append(cells);
        output.items.push_back(item);
    };
    visitItems(openReader(snapshot), snapshot, addRow, progress);

    summary.rows = output.table.rowCount();
    summary.warnings = writeOutput(path, output, options.write, progress);
    if (summary.rows == 0)
        summary.warnings.emplace_back("No item has a label yet, so the export has no rows.");
    return summary;
}

} // namespace plateau
