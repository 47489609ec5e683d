#include "core/project/export/ModelExport.h"

#include "core/base/Random.h"
#include "core/data/LabelLists.h"
#include "core/encoders/EncoderCatalog.h"
#include "core/encoders/PretrainedEncoder.h"
#include "core/features/CommonTerms.h"
#include "core/io/Formats.h"
#include "core/io/csv/Csv.h"
#include "core/io/files/AtomicFile.h"
#include "core/io/images/Pictures.h"
#include "core/loop/Guessing.h"
#include "core/models/kernel/WithoutRows.h"
#include "core/project/export/ExportParts.h"
#include "core/project/export/ModelJson.h"
#include "core/project/file/FeatureCache.h"
#include "core/project/file/Store.h"
#include "core/project/intake/Encoding.h"
#include "core/project/intake/MatchColumns.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <algorithm>

namespace plateau {

namespace {

/// The vectors as docs/file-formats.md describes them.
Description describeVectors(const Snapshot& snapshot, const LoopFeatures& features, const VectorMap& map)
{
    std::vector<std::string> columns;
    for (const std::size_t column : columnsWith(snapshot.columns, features.names.role))
        columns.push_back(snapshot.columns[column].name);
    Description all{{"kind", "pretrained"},
                    {"encoder", encoderTitle(snapshot.log.encoder()).toStdString()},
                    {"columns", columns},
                    {"width", double(map.width())}};
    if (const KnownEncoder* known = findEncoder(snapshot.log.encoder())) {
        all.push_back({"repository", std::string(known->repository)});
        all.push_back({"revision", std::string(known->revision)});
        all.push_back({"prefix", std::string(known->prefix)});
    }
    std::ranges::copy(map.describe(), std::back_inserter(all));
    return all;
}

/// The features of new rows, which are laid out as the project's.
Dataset featuresOfRows(const Snapshot& snapshot, Learner& learner, const Table& rows,
                       const Progress& progress)
{
    const auto encoder = encoderInUse(snapshot, progress);
    Dataset builtIn =
        learner.featureMap(snapshot, progress)->apply(rows, pictureLoader(snapshot.imageFolder), progress);
    const auto features = learner.features(snapshot, progress);
    if (!features->vectorMap)
        return builtIn;
    return features->vectorMap->apply(builtIn, encoder->encode(rows, snapshot.imageFolder, progress));
}

/// One of each set of duplicates, unless it was discarded.
std::vector<ItemId> itemsInUse(const Labels& labels)
{
    std::vector<ItemId> items = itemsBetween(0, Eigen::Index(labels.items().count()));
    std::erase_if(items, [&](ItemId item) {
        return labels.items().originals[item] != item || labels.markOf(item).state == Mark::State::Excluded;
    });
    return items;
}

/// For rows that have no guess; see replaceGuesses().
Snapshot withoutGuesses(Snapshot snapshot, const Progress& progress)
{
    if (snapshot.guesses)
        replaceGuesses(snapshot, Learner().predict(snapshot, progress));
    return snapshot;
}

/// The built-in features without the words and categories that would give an item away.
std::shared_ptr<const LoopFeatures> featuresToExport(const Snapshot& snapshot, std::span<const ItemId> inUse,
                                                     const Progress& progress)
{
    Learner learner;
    const Database database = openReader(snapshot);
    const Table items = readItems(database, snapshot, progress);
    const std::shared_ptr<const FeatureMap> whole = learner.featureMap(snapshot, progress);
    const std::shared_ptr<const FeatureMap> map = withCommonTerms(*whole, items, inUse, progress);
    if (!map) {
        LoopFeatures features = *learner.builtInFeatures(snapshot, progress);
        features.map = whole;
        return std::make_shared<const LoopFeatures>(std::move(features));
    }
    const PictureLoader pictures = pictureLoader(snapshot.imageFolder);
    return std::make_shared<const LoopFeatures>(
        LoopFeatures{.items = map->apply(items, pictures, progress),
                     .checks = map->apply(readTestItems(database, snapshot, progress), pictures, progress),
                     .map = map});
}

Description describeWithoutRows(const Model& model, const Snapshot& snapshot, const Dataset& features,
                                std::vector<ItemId> inUse, const Progress& progress)
{
    // The preimage of a class is a centre of its examples, and so one of them if it has no others.
    const Labels& labels = snapshot.log.labels();
    for (const LabelClass& each : labels.classes()) {
        if (snapshot.settings.hasKernel() && snapshot.settings.preimage && labels.examplesOf(each.id) == 1)
            throw ModelNeedsRows("This kernel model would give away the only example of \"{}\".", each.name);
    }
    constexpr std::size_t enoughToFit = 2000;
    const Dataset sample =
        features.subset(Random(snapshot.settings.seed).sample(std::move(inUse), enoughToFit));
    std::optional<Description> description = withoutRows(model.describe(), sample, progress);
    if (!description)
        throw ModelNeedsRows(
            "This kernel model works only with rows of your data in its file, where anyone can "
            "read them, discarded ones too. A model with no kernel needs none.");
    return std::move(*description);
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
    const std::vector<GivenGuess> guesses = givenGuesses(rows);
    Learner learner;
    const std::shared_ptr<const Model> model =
        learner.model(guesses.empty() ? withoutGuesses(snapshot, progress) : snapshot, progress);
    const Labels& labels = snapshot.log.labels();
    const Dataset features =
        withGuesses(featuresOfRows(snapshot, learner, rows, progress), guesses, snapshot);
    const std::vector<Prediction> predictions =
        traitsOf(snapshot.settings.task).predict(*model, features, labels);

    Output output = outputFor(snapshot, source.table.columns);
    output.imageFolder = imageFolderOf(source);
    output.keptFiles.push_back(source.path);
    output.excelDelimiter = excelDelimiterOf(source);
    std::vector<Column>& columns = output.table.columns;
    if (columnsWith(columns, Role::Label).empty() && format != "csv" && format != "tsv")
        addExportColumn(columns, "label", Role::Label);
    addPredictionColumns(output);
    std::optional<ProbabilityColumns> probabilities;
    if (options.probabilities)
        probabilities.emplace(output, *model, features);
    const std::vector<std::size_t> given = columnsWith(columns, Role::Label);
    for (std::size_t row = 0; row < rows.rowCount(); ++row) {
        std::vector<std::string> cells = source.table.row(row);
        cells.resize(columns.size());
        cells[*output.predictionColumn] =
            predictedText(labels, predictions[row].label, columns[*output.predictionColumn]);
        cells[*output.confidenceColumn] = confidenceText(labels, predictions[row].confidence);
        if (output.answeredColumn && !given.empty() && !cells[given.front()].empty()) {
            cells[given.front()] = joinLabels(splitLabels(cells[given.front()], ';'));
            cells[*output.answeredColumn] = "yes";
        }
        std::vector<std::string_view> views(cells.begin(), cells.end());
        if (probabilities)
            probabilities->fill(row, views);
        output.table.append(std::span<const std::string_view>(views));
    }
    std::vector<std::string> warnings =
        unfamiliarColumns(readItems(openReader(snapshot), snapshot, progress), rows, source.path);
    std::ranges::copy(writeOutput(path, output, options, progress), std::back_inserter(warnings));
    return {.rows = rows.rowCount(), .predicted = rows.rowCount(), .warnings = warnings};
}

bool needsEmbeddings(const Snapshot& snapshot)
{
    return readEmbeddingWidth(openReader(snapshot)) > 0;
}

void exportModel(const Snapshot& project, const QString& path, const Progress& progress, ModelRows rows)
{
    checkExportTarget(project, path);
    const Snapshot snapshot = withoutGuesses(project, progress);
    const std::vector<ItemId> inUse = itemsInUse(snapshot.log.labels());
    Learner learner(featuresToExport(snapshot, inUse, progress));
    const std::shared_ptr<const Model> model = learner.model(snapshot, progress);
    const std::shared_ptr<const LoopFeatures> features = learner.features(snapshot, progress);
    QJsonObject json = modelJson(
        rows == ModelRows::With ? model->describe()
                                : describeWithoutRows(*model, snapshot, features->items, inUse, progress),
        *learner.featureMap(snapshot, progress), snapshot.columns, snapshot.log.labels().classes());
    if (features->vectorMap) {
        QJsonArray encoders = json["features"].toArray();
        encoders.append(descriptionJson(describeVectors(snapshot, *features, *features->vectorMap)));
        json["features"] = encoders;
        // The path of an encoder's folder would tell of the user and their machine.
        json["encoder"] = encoderTitle(snapshot.log.encoder());
    }
    writeFile(path, QJsonDocument(json).toJson(QJsonDocument::Compact));
}

} // namespace plateau
