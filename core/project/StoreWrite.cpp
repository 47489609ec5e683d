#include "core/project/Fields.h"
#include "core/project/Store.h"

#include <QDir>
#include <QFileInfo>

#include <algorithm>

namespace plateau {
namespace {

template <typename T>
void writeMeta(Database& database, std::string_view key, const T& value)
{
    Statement(database, "INSERT INTO meta VALUES (?1, ?2) ON CONFLICT DO UPDATE SET value = ?2")
        .run(key, value);
}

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
    const QDir folder(QFileInfo(snapshot.path).absoluteDir().canonicalPath());
    const auto write = [&](const std::string& key, const QString& path) {
        if (path.isEmpty())
            return;
        writeMeta(database, key, folder.relativeFilePath(path).toStdString());
        writeMeta(database, key + "_absolute", path.toStdString());
    };
    write("source", snapshot.sourcePath);
    write("test", snapshot.testPath);
    write("images", snapshot.imageFolder);
}

void writeImport(Database& database, const Snapshot& snapshot, const Table& items, const Table& test,
                 const Progress& progress)
{
    const Items& facts = snapshot.log.labels().items();
    writeMeta(database, "id", snapshot.id);
    writeMeta(database, "created_by", "Plateau " PLATEAU_VERSION);
    writeMeta(database, "reserve", Blob::of(facts.reserve));
    writePaths(database, snapshot);

    Statement addColumn(database, "INSERT INTO columns VALUES (?, ?, ?, ?)");
    for (std::size_t position = 0; position < items.columns.size(); ++position) {
        const Column& column = items.columns[position];
        addColumn.run(position, column.name, roleName(column.role), column.decimalComma);
    }
    Statement addItem(database, "INSERT INTO items VALUES (?, ?, ?)");
    for (std::size_t row = 0; row < items.rowCount(); ++row) {
        if (row % 4096 == 0)
            progress.step("Saving", row, items.rowCount());
        addItem.run(row, facts.originals[row], Blob{items.packed(row)});
    }
    Statement addTestItem(database, "INSERT INTO test_items VALUES (?, ?, ?)");
    for (std::size_t row = 0; row < test.rowCount(); ++row)
        addTestItem.run(row, snapshot.testTargets[row], Blob{test.packed(row)});
    writeEmbeddings(database, "items", items.embeddings, progress);
    writeEmbeddings(database, "test", test.embeddings, progress);
}

void writeSettings(Database& database, const Settings& settings)
{
    writeMeta(database, "settings", storeSettings(settings));
}

void writeEvents(Database& database, const LabelLog& log, Revision first)
{
    Statement add(database,
                  "INSERT INTO events (position, kind, item, target, text, reason, annotator, time, "
                  "continues) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)");
    for (std::size_t position = first; position < log.revision(); ++position) {
        const Event& event = log.events()[position];
        add.run(position, eventKindName(event.kind), event.item, event.target, event.text,
                reasonName(event.reason), event.annotator, event.time, event.continues);
    }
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

void writeRanking(Database& database, const std::vector<Question>& ranking, const WarmStart& warmStart)
{
    writeQuestions(database, "ranking", ranking);
    writeMeta(database, "warm_weights", Blob::of(warmStart.weights));
    writeMeta(database, "warm_items", Blob::of(warmStart.items));
    writeMeta(database, "warm_duals", Blob::of(warmStart.duals));
}

} // namespace plateau
