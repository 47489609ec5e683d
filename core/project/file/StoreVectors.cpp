#include "core/project/file/StoreVectors.h"

#include "core/project/file/Database.h"
#include "core/project/file/ProjectFile.h"

#include <algorithm>
#include <cmath>

namespace plateau {

namespace {

constexpr std::string_view classPart = "class ";

std::string_view rowsPart(bool ofTestFile)
{
    return ofTestFile ? "test" : "items";
}

std::size_t encodedRows(const Database& database, const std::string& encoder, bool ofTestFile)
{
    Statement last(
        database,
        "SELECT first + count FROM vectors WHERE encoder = ? AND part = ? ORDER BY first DESC LIMIT 1");
    const std::string_view part = rowsPart(ofTestFile);
    return last.bind(encoder, part).next() ? std::size_t(last.integer(0)) : 0;
}

void fillBlanks(Database& database, const VectorBatch& batch)
{
    const std::string_view part = rowsPart(batch.ofTestFile);
    Statement piece(database, "SELECT first, data FROM vectors WHERE encoder = ? AND part = ? AND first <= ? "
                              "ORDER BY first DESC LIMIT 1");
    Statement update(database, "UPDATE vectors SET data = ? WHERE encoder = ? AND part = ? AND first = ?");
    for (std::size_t at = 0; at < batch.blanks.size(); ++at) {
        const bool isFound = piece.bind(batch.encoder, part, batch.blanks[at]).next();
        const std::size_t first = isFound ? std::size_t(piece.integer(0)) : 0;
        std::vector<float> values = unpackBlob<float>(isFound ? piece.bytes(1) : "");
        piece.reset();
        const std::span<const float> vector = batch.vectors.items.row(at);
        const std::size_t start = (batch.blanks[at] - first) * vector.size();
        if (start + vector.size() > values.size())
            database.damaged("some of its vectors are missing");
        std::ranges::copy(vector, &values[start]);
        update.run(Blob::of(values), batch.encoder, part, first);
    }
}

} // namespace

StoredVectors storedVectors(const Database& database, const std::string& encoder)
{
    Statement query(database, "SELECT fingerprint, role, width FROM encoders WHERE encoder = ?");
    if (!query.bind(encoder).next())
        return {};
    return {std::string(query.bytes(0)), understood(database, [&] { return roleNamed(query.bytes(1)); }),
            std::size_t(query.integer(2)), encodedRows(database, encoder, false),
            encodedRows(database, encoder, true)};
}

void writeVectors(Database& database, const VectorBatch& batch)
{
    if (!batch.blanks.empty())
        return fillBlanks(database, batch);
    const Embeddings& rows = batch.vectors.items;
    if (storedVectors(database, batch.encoder).fingerprint != batch.fingerprint) {
        Statement(database, "DELETE FROM vectors WHERE encoder = ?").run(batch.encoder);
        Statement(database, "INSERT OR REPLACE INTO encoders VALUES (?, ?, ?, ?)")
            .run(batch.encoder, batch.fingerprint, roleName(batch.vectors.role), rows.width);
    }
    if (encodedRows(database, batch.encoder, batch.ofTestFile) != batch.first)
        return;
    // A reader holds the file for one piece at a time.
    constexpr std::size_t rowsInPiece = 1024;
    Statement add(database, "INSERT OR REPLACE INTO vectors VALUES (?, ?, ?, ?, ?)");
    const std::size_t rowBytes = rows.width * sizeof(float);
    const std::string_view bytes = Blob::of(rows.values).bytes;
    for (std::size_t row = 0; row * rowBytes < bytes.size(); row += rowsInPiece) {
        const std::string_view piece = bytes.substr(row * rowBytes, rowsInPiece * rowBytes);
        add.run(batch.encoder, rowsPart(batch.ofTestFile), batch.first + row, piece.size() / rowBytes,
                Blob{piece});
    }
    for (const auto& [name, vector] : batch.vectors.classNames)
        add.run(batch.encoder, std::string(classPart) + name, 0, 1, Blob::of(vector));
}

ItemVectors readVectors(const Database& database, const std::string& encoder, bool ofTestFile,
                        std::size_t count, const Progress& progress)
{
    const StoredVectors stored = storedVectors(database, encoder);
    const auto valuesOf = [&](std::string_view bytes) {
        std::vector<float> values = unpackBlob<float>(bytes);
        if (values.empty() || stored.width == 0 || values.size() % stored.width != 0 ||
            !std::ranges::all_of(values, [](float value) { return std::abs(value) <= 1.001F; }))
            throw Error("The vectors of {} in {} are damaged. Choose the built-in features, or rescue the "
                        "project; no label is affected.",
                        encoder, database.path().toStdString());
        return values;
    };
    ItemVectors vectors{.role = stored.role, .items = {stored.width}};
    std::vector<float>& all = vectors.items.values;
    const std::string_view part = rowsPart(ofTestFile);
    Statement piece(database, "SELECT data FROM vectors WHERE encoder = ? AND part = ? AND first = ?");
    for (std::size_t row = 0; row < count; row = all.size() / stored.width) {
        progress.step("Loading vectors", row, count);
        const std::vector<float> values =
            valuesOf(piece.bind(encoder, part, row).next() ? piece.bytes(0) : "");
        piece.reset();
        all.insert(all.end(), values.begin(), values.end());
    }
    all.resize(count * stored.width);

    Statement names(database, "SELECT part, data FROM vectors WHERE encoder = ? AND part GLOB 'class *'");
    for (names.bind(encoder); names.next();)
        vectors.classNames[std::string(names.bytes(0).substr(classPart.size()))] = valuesOf(names.bytes(1));
    return vectors;
}

} // namespace plateau
