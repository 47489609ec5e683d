#include "core/project/file/FeatureCache.h"

#include "core/features/FeatureMap.h"
#include "core/io/images/Pictures.h"

#include <QFileInfo>

#include <algorithm>

namespace plateau {
namespace {

constexpr std::size_t chunkBytes = 2 << 20;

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
}

template <typename T>
bool readChunks(const Database& database, std::string_view name, std::string_view part, T* values,
                Eigen::Index count, const Progress& progress)
{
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
    return true;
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

ProjectFeatures buildFeatures(const Snapshot& snapshot, const Table& items, const Table& test,
                              const Progress& progress)
{
    const PictureLoader pictures = pictureLoader(snapshot.imageFolder);
    const FeatureMap map(items, pictures, progress);
    ProjectFeatures features{.items = map.apply(items, pictures, progress)};
    features.checks = test.rowCount() > 0 ? map.apply(test, pictures, progress)
                                          : features.items.subset(snapshot.log.labels().items().reserve);
    return features;
}

void writeFeatures(Database& database, const Snapshot& snapshot, const ProjectFeatures& features,
                   const Progress& progress)
{
    database.execute("DELETE FROM feature_sets; DELETE FROM feature_chunks");
    writeFeatureSet(database, "items", features.items, progress);
    if (!snapshot.testTargets.empty())
        writeFeatureSet(database, "test", features.checks, progress);
}

std::optional<ProjectFeatures> readFeatures(const Database& database, const Snapshot& snapshot,
                                            const Progress& progress)
{
    const Items& facts = snapshot.log.labels().items();
    std::optional<Dataset> items = readFeatureSet(database, "items", facts.count(), progress);
    if (!items)
        return std::nullopt;
    std::optional<Dataset> checks =
        snapshot.testTargets.empty()
            ? items->subset(facts.reserve)
            : readFeatureSet(database, "test", snapshot.testTargets.size(), progress);
    if (!checks || (checks->rows() > 0 &&
                    (checks->columns() != items->columns() || checks->isSparse() != items->isSparse())))
        return std::nullopt;
    return ProjectFeatures{std::move(*items), std::move(*checks)};
}

} // namespace plateau
