#include "core/project/export/ModelExport.h"

#include "core/io/Formats.h"
#include "core/io/files/AtomicFile.h"
#include "core/io/images/Pictures.h"
#include "core/project/export/ExportParts.h"
#include "core/project/export/ModelJson.h"
#include "core/project/file/FeatureCache.h"
#include "core/project/file/Store.h"
#include "core/project/intake/MatchColumns.h"

#include <QJsonDocument>

namespace plateau {

namespace {

struct TrainedModel
{
    FeatureMap features;
    std::shared_ptr<const Model> model;
};

TrainedModel trainModel(const Snapshot& snapshot, const Progress& progress)
{
    // Not from the cache: if a picture has changed since, the map would no longer fit the cached features.
    const Table items = readItems(openReader(snapshot), snapshot, progress);
    const PictureLoader pictures = pictureLoader(snapshot.imageFolder);
    FeatureMap map(items, pictures, progress);
    Learner learner(std::make_shared<ProjectFeatures>(map.apply(items, pictures, progress)));
    return {std::move(map), learner.model(snapshot, progress)};
}

} // namespace

ExportSummary predictFile(const Snapshot& snapshot, const Source& source, const QString& path,
                          const WriteOptions& options, const Progress& progress)
{
    checkExportTarget(snapshot, path, source.path);
    const std::string_view format = outputFormat(path, options.format).name;
    if (format == "libsvm")
        throw Error("A LIBSVM file has no place for predictions. Choose another format, such as CSV.");
    const Table rows = matchColumns(source, snapshot.columns, snapshot.imageFolder);
    const TrainedModel trained = trainModel(snapshot, progress);
    const Labels& labels = snapshot.log.labels();
    const std::vector<Prediction> predictions = predictionsOf(
        *trained.model, trained.features.apply(rows, pictureLoader(snapshot.imageFolder), progress), labels);

    Output output = outputFor(snapshot, source.table.columns);
    output.imageFolder = imageFolderOf(source);
    output.keptFiles.push_back(source.path);
    std::vector<Column>& columns = output.table.columns;
    if (columnsWith(columns, Role::Label).empty() && format != "csv" && format != "tsv")
        addExportColumn(columns, "label", Role::Label);
    addPredictionColumns(output);
    for (std::size_t row = 0; row < rows.rowCount(); ++row) {
        std::vector<std::string> cells = source.table.row(row);
        cells.resize(columns.size());
        cells[*output.predictionColumn] =
            predictedText(labels, predictions[row].target, columns[*output.predictionColumn]);
        cells[*output.confidenceColumn] = confidenceText(labels, predictions[row].confidence);
        output.table.append(cells);
    }
    return {.rows = rows.rowCount(),
            .predicted = rows.rowCount(),
            .warnings = writeOutput(path, output, options, progress)};
}

bool needsEmbeddings(const Snapshot& snapshot)
{
    return readEmbeddingWidth(openReader(snapshot)) > 0;
}

void exportModel(const Snapshot& snapshot, const QString& path, const Progress& progress)
{
    checkExportTarget(snapshot, path);
    const TrainedModel trained = trainModel(snapshot, progress);
    const QJsonObject json =
        modelJson(*trained.model, trained.features, snapshot.columns, snapshot.log.labels().classes());
    AtomicFile file(path);
    file.write(QJsonDocument(json).toJson(QJsonDocument::Compact).toStdString());
    file.commit();
}

} // namespace plateau
