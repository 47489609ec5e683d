#include "core/project/intake/Encoding.h"

#include "core/base/Parallel.h"
#include "core/encoders/EncoderCatalog.h"
#include "core/encoders/PretrainedEncoder.h"
#include "core/features/Encoder.h"
#include "core/io/Npy.h"
#include "core/project/Project.h"
#include "core/project/file/Database.h"
#include "core/project/file/FeatureCache.h"
#include "core/project/file/Store.h"
#include "core/project/intake/LostPictures.h"

#include <algorithm>

namespace plateau {

Table sampleRows(const Snapshot& snapshot)
{
    const Database database = openReader(snapshot);
    Table rows;
    rows.columns = snapshot.columns;
    for (const std::size_t item : spreadRows(snapshot.log.labels().items().count(), 300))
        rows.appendPacked(readCells(database, ItemId(item)));
    return rows;
}

VectorBatch nextVectors(const Snapshot& snapshot, const Progress& progress)
{
    const auto encoder = PretrainedEncoder::shared(snapshot.settings.encoder, progress);
    const Database database = openReader(snapshot);
    StoredVectors stored = storedVectors(database, snapshot.settings.encoder);
    if (stored.fingerprint != encoder->fingerprint())
        stored = {};

    const std::size_t items = snapshot.log.labels().items().count();
    VectorBatch batch{snapshot.settings.encoder, encoder->fingerprint(), stored.items >= items};
    batch.first = batch.ofTestFile ? stored.testRows : stored.items;
    // Storing a batch holds up the window, so it stays small however many cores there are.
    const std::size_t count =
        std::min<std::size_t>(512, threadCount() * (encoder->role() == Role::Text ? 64 : 12));
    Table rows = readSomeRows(database, snapshot, batch.ofTestFile, batch.first, count);
    const std::size_t total = items + snapshot.testLabels.size();
    if (rows.rowCount() == 0 && stored.items + stored.testRows < total)
        database.damaged("some of its items are missing");
    if (encoder->role() == Role::Image && !batch.ofTestFile)
        rows = withoutLostPictures(snapshot, rows, batch.first);

    std::vector<std::string> classes;
    if (stored.items + stored.testRows + rows.rowCount() >= total) {
        for (const LabelClass& each : snapshot.log.labels().classes())
            classes.push_back(each.name);
    }
    batch.vectors = encoder->itemVectors(rows, snapshot.imageFolder, classes, {.stop = progress.stop});
    progress.step("Encoding", stored.items + stored.testRows + rows.rowCount(), total);
    return batch;
}

std::optional<VectorBatch> recoveredVectors(const Snapshot& snapshot, const Progress& progress)
{
    const std::string name = snapshot.log.encoder();
    const std::vector<std::size_t> columns = columnsWith(snapshot.columns, Role::Image);
    if (columns.empty() || name != snapshot.settings.encoder || !encoderIsHere(name))
        return std::nullopt;
    const Database database = openReader(snapshot);
    if (storedVectors(database, name).role != Role::Image)
        return std::nullopt;
    for (const bool ofTestFile : {false, true}) {
        const std::size_t count =
            ofTestFile ? snapshot.testLabels.size() : snapshot.log.labels().items().count();
        const Embeddings stored =
            readVectors(database, name, ofTestFile, count, {.stop = progress.stop}).items;
        const auto isBlank = [&](std::size_t row, std::size_t column) {
            return column == columns.front() &&
                   std::ranges::all_of(stored.row(row), [](float value) { return value == 0; });
        };
        RecoveredRows rows = recoveredRows(database, snapshot, ofTestFile, isBlank, progress);
        if (rows.positions.empty())
            continue;
        const auto encoder = encoderInUse(snapshot, progress);
        VectorBatch batch{name, encoder->fingerprint(), ofTestFile};
        batch.vectors = encoder->itemVectors(rows.cells, snapshot.imageFolder, {}, progress);
        batch.blanks = std::move(rows.positions);
        return batch;
    }
    return std::nullopt;
}

void finishVectors(Project& project, const Progress& progress)
{
    if (project.vectorsDue()) {
        const Snapshot snapshot = project.snapshot();
        while (project.vectorsDue())
            project.storeVectors(nextVectors(snapshot, progress));
    }
    while (!columnsWith(project.columns(), Role::Image).empty() && project.mayStoreVectors()) {
        const std::optional<VectorBatch> batch = recoveredVectors(project.snapshot(), progress);
        if (!batch)
            return;
        project.storeVectors(*batch);
    }
}

std::shared_ptr<const PretrainedEncoder> encoderInUse(const Snapshot& snapshot, const Progress& progress)
{
    const std::string name = snapshot.log.encoder();
    if (name.empty())
        return nullptr;
    auto encoder = PretrainedEncoder::shared(name, progress);
    if (encoder->fingerprint() != storedVectors(openReader(snapshot), name).fingerprint)
        throw Error("The weights or settings of {} are not those that the project's items were encoded with. "
                    "Put those back, or choose the built-in features and then this encoder again.",
                    name);
    return encoder;
}

OwnEmbeddings prepareEmbeddings(const Snapshot& snapshot, const QString& path, const QString& testPath,
                                const Progress& progress)
{
    if (!path.isEmpty() && testPath.isEmpty() != snapshot.testLabels.empty())
        throw Error("{}", testPath.isEmpty()
                              ? "The project has a test file. Give the embeddings of its labeled rows too."
                              : "The project has no test file. Leave its embeddings out.");
    const Database database = openReader(snapshot);
    Source items{.path = snapshot.path, .table = readItems(database, snapshot, progress)};
    Source test{.path = snapshot.testPath, .table = readTestItems(database, snapshot, progress)};
    items.table.embeddings = path.isEmpty() ? Embeddings() : readEmbeddings(path, items, progress);
    test.table.embeddings =
        path.isEmpty() || testPath.isEmpty() ? Embeddings() : readEmbeddings(testPath, test, progress);
    auto features =
        std::make_shared<const LoopFeatures>(buildFeatures(snapshot, items.table, test.table, progress));
    return {std::move(items.table.embeddings), std::move(test.table.embeddings), std::move(features)};
}

} // namespace plateau
