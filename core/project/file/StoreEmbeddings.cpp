#include "core/project/file/Store.h"

#include <QFileInfo>

#include <algorithm>
#include <cmath>

namespace plateau {

void writeEmbeddings(Database& database, std::string_view name, const Embeddings& embeddings,
                     const Progress& progress)
{
    constexpr std::size_t piece = 2 << 20;
    const std::string_view bytes = Blob::of(embeddings.values).bytes;
    Statement add(
        database,
        "INSERT INTO embeddings VALUES (?1, (SELECT count(*) FROM embeddings WHERE name = ?1), ?2, ?3)");
    for (std::size_t done = 0; done < bytes.size(); done += piece) {
        progress.step("Saving embeddings", done, bytes.size());
        add.run(name, embeddings.width, Blob{bytes.substr(done, piece)});
    }
}

std::size_t readEmbeddingWidth(const Database& database)
{
    Statement query(database, "SELECT width FROM embeddings WHERE name = 'items' AND chunk = 0");
    return query.next() ? std::size_t(query.integer(0)) : 0;
}

Embeddings readStoredEmbeddings(const Database& database, std::string_view name, std::size_t rows,
                                const Progress& progress)
{
    Embeddings embeddings{.width = readEmbeddingWidth(database)};
    if (rows > 0 && embeddings.width > std::size_t(QFileInfo(database.path()).size()) / sizeof(float) / rows)
        database.damaged("its embeddings are larger than the file");
    const std::size_t count = rows * embeddings.width;
    embeddings.values.reserve(count);
    Statement query(database, "SELECT data FROM embeddings WHERE name = ? AND chunk = ?");
    for (std::size_t chunk = 0; embeddings.values.size() < count; ++chunk) {
        progress.step("Loading embeddings", embeddings.values.size(), count);
        const std::vector<float> values =
            unpackBlob<float>(query.bind(name, chunk).next() ? query.bytes(0) : "");
        query.reset();
        if (values.empty() || values.size() > count - embeddings.values.size() ||
            !std::ranges::all_of(values, [](float value) { return std::isfinite(value); }))
            database.damaged("its embeddings are incomplete");
        embeddings.values.insert(embeddings.values.end(), values.begin(), values.end());
    }
    return embeddings;
}

} // namespace plateau
