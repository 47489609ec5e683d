#include "core/project/file/FeatureCache.h"

#include "core/features/FeatureMap.h"
#include "core/features/Smoothing.h"
#include "core/io/images/Pictures.h"
#include "core/project/file/DescriptionBytes.h"
#include "core/project/file/StoreVectors.h"
#include "core/project/intake/LostPictures.h"

#include <QFileInfo>
#include <zlib.h>

#include <algorithm>

namespace plateau {
namespace {

constexpr std::size_t chunkBytes = 2 << 20;

std::int64_t checksumOf(const void* bytes, std::size_t size)
{
    return std::int64_t(crc32_z(0, static_cast<const Bytef*>(bytes), size));
}

/// Format 1 kept no checksums.
bool matchesChecksum(const Database& database, std::string_view name, std::string_view part,
                     std::int64_t checksum)
{
    if (database.integer("PRAGMA user_version") < 2)
        return true;
    Statement query(database, "SELECT crc FROM feature_checksums WHERE name = ? AND part = ?");
    return !query.bind(name, part).next() || query.integer(0) == checksum;
}

/// Names may repeat, so a stored map knows the columns by their positions.
std::vector<Column> numberedColumns(std::vector<Column> columns)
{
    for (std::size_t position = 0; position < columns.size(); ++position)
        columns[position].name = std::to_string(position);
    return columns;
}

template <typename T>
void writeChunks(Database& database, std::string_view name, std::string_view part, const T* values,
                 Eigen::Index count, const Progress& progress)
{
    const std::string_view bytes(reinterpret_cast<const char*>(values), std::size_t(count) * sizeof(T));
    Statement add(database, "INSERT INTO feature_chunks VALUES (?, ?, ?, ?)");
    for (std::size_t done = 0; done < bytes.size(); done += chunkBytes) {
        progress.step("Saving features", done, bytes.size());
        add.run(name, part, done / chunkBytes, Blob{bytes.substr(done, chunkBytes)});
    }
    Statement(database, "INSERT INTO feature_checksums VALUES (?, ?, ?)")
        .run(name, part, checksumOf(bytes.data(), bytes.size()));
}

template <typename T>
bool readChunks(const Database& database, std::string_view name, std::string_view part, T* values,
                Eigen::Index count, const Progress& progress)
try {
    const std::size_t size = std::size_t(count) * sizeof(T);
    Statement query(database, "SELECT data FROM feature_chunks WHERE name = ? AND part = ? AND chunk = ?");
    for (std::size_t done = 0, chunk = 0; done < size; ++chunk) {
        progress.step("Loading features", done, size);
        const std::string_view bytes = query.bind(name, part, chunk).next() ? query.bytes(0) : "";
        if (bytes.empty() || bytes.size() > size - done)
            return false;
        std::memcpy(reinterpret_cast<char*>(values) + done, bytes.data(), bytes.size());
        done += bytes.size();
        query.reset();
    }
    if constexpr (std::is_floating_point_v<T>) {
        constexpr float beyondAnyFeature = 1e6;
        if (!std::all_of(values, values + count,
                         [](float value) { return std::abs(value) < beyondAnyFeature; }))
            return false;
    }
    return matchesChecksum(database, name, part, checksumOf(values, size));
} catch (const DamageError&) {
    return false;
}

void writeFeatureSet(Database& database, std::string_view name, const Dataset& data, const Progress& progress)
{
    const Eigen::Index count = data.isSparse() ? data.sparse().nonZeros() : data.dense().size();
    Statement(database, "INSERT INTO feature_sets VALUES (?, ?, ?, ?, ?, ?)")
        .run(name, featureCacheVersion, data.isSparse(), data.rows(), data.columns(), count);
    writeChunks(database, name, "values", data.isSparse() ? data.sparse().valuePtr() : data.dense().data(),
                count, progress);
    if (data.isSparse()) {
        writeChunks(database, name, "columns", data.sparse().innerIndexPtr(), count, progress);
        writeChunks(database, name, "starts", data.sparse().outerIndexPtr(), data.rows() + 1, progress);
    }
}

bool indicesAreSound(const SparseRows& rows, Eigen::Index count)
{
    const std::span starts(rows.outerIndexPtr(), std::size_t(rows.rows()) + 1);
    return starts.front() == 0 && starts.back() == count && std::ranges::is_sorted(starts) &&
           std::all_of(rows.innerIndexPtr(), rows.innerIndexPtr() + count,
                       [&](std::int32_t column) { return column >= 0 && column < rows.cols(); });
}

std::optional<Dataset> readFeatureSet(const Database& database, std::string_view name, std::size_t rowCount,
                                      const Progress& progress)
{
    Statement query(database, "SELECT sparse, column_count, value_count FROM feature_sets "
                              "WHERE name = ? AND version = ? AND row_count = ?");
    if (!query.bind(name, featureCacheVersion, rowCount).next())
        return std::nullopt;
    const bool isSparse = query.integer(0) != 0;
    const auto rows = Eigen::Index(rowCount);
    const Eigen::Index columns = query.integer(1);
    const Eigen::Index count = query.integer(2);
    query.reset();
    if (columns < 0 || columns > INT32_MAX || count < 0 || count > QFileInfo(database.path()).size())
        return std::nullopt;

    if (!isSparse) {
        if (count != rows * columns)
            return std::nullopt;
        DenseRows dense = allocateRows(rows, columns);
        if (!readChunks(database, name, "values", dense.data(), count, progress))
            return std::nullopt;
        return Dataset(std::move(dense));
    }
    SparseRows sparse(rows, columns);
    sparse.resizeNonZeros(count);
    if (!readChunks(database, name, "values", sparse.valuePtr(), count, progress) ||
        !readChunks(database, name, "columns", sparse.innerIndexPtr(), count, progress) ||
        !readChunks(database, name, "starts", sparse.outerIndexPtr(), rows + 1, progress) ||
        !indicesAreSound(sparse, count))
        return std::nullopt;
    return Dataset(sparse.markAsRValue());
}

} // namespace

LoopFeatures buildFeatures(const Snapshot& snapshot, const Table& items, const Table& test,
                           const Progress& progress)
{
    const PictureLoader pictures = pictureLoader(snapshot.imageFolder);
    std::optional<Table> readable;
    if (!columnsWith(items.columns, Role::Image).empty() && items.embeddings.width == 0)
        readable = withoutLostPictures(snapshot, items);
    const Table& rows = readable ? *readable : items;
    const auto map = std::make_shared<const FeatureMap>(rows, pictures, progress);
    LoopFeatures features{.items = map->apply(rows, pictures, progress), .map = map};
    features.checks = test.rowCount() > 0 ? map->apply(test, pictures, progress)
                                          : features.items.subset(snapshot.log.labels().items().reserve);
    return features;
}

void writeFeatures(Database& database, const Snapshot& snapshot, const LoopFeatures& features,
                   const Progress& progress)
{
    database.execute("DELETE FROM feature_sets; DELETE FROM feature_chunks; DELETE FROM feature_checksums");
    writeFeatureSet(database, "items", features.items, progress);
    if (!snapshot.testLabels.empty())
        writeFeatureSet(database, "test", features.checks, progress);
    if (!features.map)
        return;
    std::vector<Description> states;
    for (const auto& encoder : features.map->encoders())
        states.push_back(encoder->state(numberedColumns(snapshot.columns)));
    const QByteArray bytes = descriptionBytes(std::move(states));
    Statement(database, "INSERT INTO feature_sets VALUES ('map', ?, 0, ?, 0, ?)")
        .run(featureCacheVersion, features.items.rows(), bytes.size());
    writeChunks(database, "map", "values", bytes.data(), bytes.size(), progress);
}

std::optional<LoopFeatures> readFeatures(const Database& database, const Snapshot& snapshot,
                                         const Progress& progress)
{
    const Items& facts = snapshot.log.labels().items();
    std::optional<Dataset> items = readFeatureSet(database, "items", facts.count(), progress);
    if (!items)
        return std::nullopt;
    std::optional<Dataset> checks =
        snapshot.testLabels.empty() ? items->subset(facts.reserve)
                                    : readFeatureSet(database, "test", snapshot.testLabels.size(), progress);
    if (!checks || (checks->rows() > 0 &&
                    (checks->columns() != items->columns() || checks->isSparse() != items->isSparse())))
        return std::nullopt;
    return LoopFeatures{std::move(*items), std::move(*checks)};
}

std::shared_ptr<const FeatureMap> readFeatureMap(const Database& database, const Snapshot& snapshot,
                                                 const Progress& progress)
{
    Statement query(
        database,
        "SELECT value_count FROM feature_sets WHERE name = 'map' AND version = ? AND row_count = ?");
    const std::int64_t size =
        query.bind(featureCacheVersion, snapshot.log.labels().items().count()).next() ? query.integer(0) : 0;
    query.reset();
    if (size <= 0 || size > QFileInfo(database.path()).size())
        return nullptr;
    QByteArray bytes(size, Qt::Uninitialized);
    if (!readChunks(database, "map", "values", bytes.data(), size, progress))
        return nullptr;
    return std::make_shared<const FeatureMap>(descriptionsIn(bytes), numberedColumns(snapshot.columns));
}

LoopFeatures withVectors(const Database& database, const Snapshot& snapshot, const LoopFeatures& builtIn,
                         const Progress& progress)
{
    const std::string encoder = snapshot.log.encoder();
    ItemVectors vectors = readVectors(database, encoder, false, std::size_t(builtIn.items.rows()), progress);
    const VectorMap map(builtIn.items, vectors);
    LoopFeatures features{.items = map.apply(builtIn.items, std::exchange(vectors.items, {})),
                          .vectorMap = map};
    features.names = std::move(vectors);
    features.checks =
        snapshot.testLabels.empty()
            ? features.items.subset(snapshot.log.labels().items().reserve)
            : map.apply(builtIn.checks,
                        readVectors(database, encoder, true, snapshot.testLabels.size(), progress).items);
    return features;
}

void writeSmoothing(Database& database, Revision featuresSince, const Smoothing& smoothing)
{
    for (const char* table : {"feature_sets", "feature_chunks", "feature_checksums"})
        database.execute(fmt::format("DELETE FROM {} WHERE name GLOB 'smoothing *'", table).c_str());
    writeFeatureSet(database, fmt::format("smoothing {}", featuresSince), Dataset(smoothing.map()), {});
}

std::shared_ptr<const Smoothing> readSmoothing(const Database& database, Revision featuresSince,
                                               const Dataset& items)
{
    const std::optional<Dataset> map = readFeatureSet(database, fmt::format("smoothing {}", featuresSince),
                                                      std::size_t(items.columns()) + 1, {});
    return map && map->dense().cols() == Smoothing::width ? std::make_shared<Smoothing>(map->dense())
                                                          : nullptr;
}

bool hasFeatureMap(const Database& database)
{
    return database.integer("SELECT count(*) FROM feature_sets WHERE name = 'map'") > 0;
}

} // namespace plateau
