#include "core/labels/PackedSets.h"
#include "core/project/file/ProjectFile.h"
#include "core/project/file/Store.h"
#include "core/project/file/StoredFields.h"

#include <algorithm>

namespace plateau {
namespace {

void writeQuestions(Database& database, std::string_view key, std::span<const Question> questions)
{
    std::string lines;
    for (const Question& question : questions)
        lines += fmt::format("{} {}\n", question.item, reasonName(question.reason));
    writeMeta(database, key, lines);
}

} // namespace

void writePaths(Database& database, const Snapshot& snapshot)
{
    writePath(database, snapshot.path, "source", snapshot.sourcePath);
    writePath(database, snapshot.path, "test", snapshot.testPath);
    writePath(database, snapshot.path, "images", snapshot.imageFolder);
}

void writeImport(Database& database, const Snapshot& snapshot, const Table& items, const Table& test,
                 const Progress& progress)
{

    writeMeta(database, "id", snapshot.id);
    writeMeta(database, "created_by", "Plateau " PLATEAU_VERSION);

    writePaths(database, snapshot);

    writeColumns(database, items.columns);
    writeItems(database, snapshot.log.labels().items(), items, progress);
    Statement addTestItem(database, "INSERT INTO test_items VALUES (?, ?, ?)");
    std::vector<ClassId> sets;
    for (std::size_t row = 0; row < test.rowCount(); ++row)
        addTestItem.run(row, packLabel(snapshot.testLabels[row], sets), Blob{test.packed(row)});
    writeGuessesOf(database, test, std::nullopt);
    if (!sets.empty())
        writeMeta(database, "test_sets", Blob::of(sets));
    writeEmbeddings(database, "test", test.embeddings, progress);
}

void writeItems(Database& database, const Items& facts, const Table& rows, const Progress& progress)
{
    writeMeta(database, "reserve", Blob::of(facts.reserve));
    writeMeta(database, "additions", Blob::of(facts.additions));
    const std::size_t first = facts.count() - rows.rowCount();
    Statement addItem(database, "INSERT INTO items VALUES (?, ?, ?)");
    for (std::size_t row = 0; row < rows.rowCount(); ++row) {
        if (row % 4096 == 0)
            progress.step("Saving", row, rows.rowCount());
        addItem.run(first + row, facts.originals[first + row], Blob{rows.packed(row)});
    }
    writeEmbeddings(database, "items", rows.embeddings, progress);
    writeGuessesOf(database, rows, ItemId(first));
}

void writeShareFacts(Database& database, const Share& share)
{
    const std::vector numbers{std::uint32_t(share.part), std::uint32_t(share.parts)};
    writeMeta(database, "share", Blob::of(numbers));
    writeMeta(database, "share_common", Blob::of(share.common));
}

void writeSettings(Database& database, const Settings& settings)
{
    writeMeta(database, "settings", storeSettings(settings));
}

void writeEvents(Database& database, const LabelLog& log, Revision first)
{
    appendEvents(database, std::span(log.events()).subspan(first), first);
}

void writeShown(Database& database, std::optional<Question> question)
{
    writeQuestions(database, "shown", question ? std::span(&*question, 1) : std::span<Question>());
}

void writeHistory(Database& database, std::span<const RoundSummary> before,
                  std::span<const RoundSummary> after)
{
    Statement remove(database, "DELETE FROM rounds WHERE revision = ?");
    for (const RoundSummary& round : before) {
        if (!std::ranges::binary_search(after, round.revision, {}, &RoundSummary::revision))
            remove.run(round.revision);
    }
    const Revision revision = after.back().revision;
    const StoredFields stored = storeSummary(after.back());
    Statement(database, "INSERT INTO rounds VALUES (?, ?)").run(revision, stored.json);
    Statement addVector(database, "INSERT INTO round_vectors VALUES (?, ?, ?)");
    for (const auto& [name, bytes] : stored.vectors)
        addVector.run(revision, name, Blob{bytes});
}

void replaceHistory(Database& database, std::span<const RoundSummary> history)
{
    database.execute("DELETE FROM round_vectors; DELETE FROM rounds");
    for (std::size_t round = 0; round < history.size(); ++round)
        writeHistory(database, {}, history.subspan(round, 1));
}

void writeRanking(Database& database, const std::vector<Question>& ranking, const WarmStart& warmStart)
{
    writeQuestions(database, "ranking", ranking);
    writeMeta(database, "warm_weights", Blob::of(warmStart.weights));
    writeMeta(database, "warm_levels", Blob::of(warmStart.levels));
    writeMeta(database, "warm_unit", Blob::of(std::vector{warmStart.unit}));
    writeMeta(database, "warm_items", Blob::of(warmStart.items));
    writeMeta(database, "warm_duals", Blob::of(warmStart.duals));
}

} // namespace plateau
