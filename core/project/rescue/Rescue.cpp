#include "core/project/rescue/Rescue.h"

#include "core/io/system/System.h"
#include "core/loop/Status.h"
#include "core/project/Backups.h"
#include "core/project/file/DraftFile.h"
#include "core/project/file/ProjectFile.h"
#include "core/project/file/Schema.h"
#include "core/project/file/Store.h"
#include "core/project/rescue/Salvage.h"
#include "core/project/rescue/TableCopy.h"
#include "core/task/FitsLog.h"

#include <QDateTime>
#include <QFileInfo>
#include <QLockFile>
#include <QUuid>

#include <algorithm>
#include <filesystem>

namespace plateau {

namespace {

/// A lost item leaves an empty one in its place, so that the others keep their numbers and labels.
void mendItems(Database& file, bool wasBroken, RescueSummary& summary)
{
    const std::int64_t found = file.integer("SELECT count(*) FROM items");
    const std::int64_t bound = 2 * found + 100'000;
    std::int64_t last = file.integer(fmt::format(
        "SELECT max(id) FROM (SELECT id FROM items UNION ALL SELECT item FROM events) WHERE id < {}", bound));
    for (const ItemId item : unpackBlob<ItemId>(readMeta(file, "reserve")))
        last = item < bound ? std::max<std::int64_t>(last, item) : last;
    Statement(file, "DELETE FROM items WHERE id < 0 OR id > ?").run(last);
    Statement add(file, "INSERT OR IGNORE INTO items VALUES (?1, ?1, x'')");
    for (std::int64_t item = 0; item <= last; ++item)
        add.run(item);
    file.execute("UPDATE items SET original = id WHERE original NOT BETWEEN 0 AND id");
    if (last + 1 > found)
        summary.lost.push_back(
            fmt::format("The content of {} items. Their labels are kept.", last + 1 - found));
    else if (wasBroken)
        summary.lost.emplace_back("Unlabeled items at the end of the list.");
}

void mendDescription(Database& file, RescueSummary& summary)
{
    if (file.integer("SELECT count(*) FROM columns") == 0) {
        const std::string cells = readCells(file, 0);
        std::vector<Column> columns(std::size_t(std::ranges::count(cells, Table::separator)) + 1);
        for (std::size_t at = 0; at < columns.size(); ++at)
            columns[at] = {fmt::format("Column {}", at + 1), Role::Text};
        writeColumns(file, columns);
        summary.lost.emplace_back(
            "The names and roles of the columns. Export the labels, and make a new project from them.");
    }
    if (readMeta(file, "settings").empty()) {
        const bool hasClasses = file.integer("SELECT count(*) FROM events WHERE kind = 'add-class'") > 0;
        const bool hasSets =
            file.integer("SELECT count(*) FROM events WHERE kind = 'label' AND target < 0") > 0;
        writeSettings(file, defaultSettings((!hasClasses ? numberTask : hasSets ? setTask : classTask).task));
        summary.lost.emplace_back("The settings, which are the defaults now.");
    }
    if (readMeta(file, "id").empty())
        writeMeta(file, "id", QUuid::createUuid().toString(QUuid::WithoutBraces).toStdString());
}

/// For a log whose length cannot be told. The rounds show how long it was at least.
std::string endOfLogLoss(const LabelLog& log, std::int64_t leastLost)
{
    if (log.events().empty())
        return "The whole log: every label, class and note.";
    const std::string time = QDateTime::fromMSecsSinceEpoch(log.events().back().time)
                                 .toString("yyyy-MM-dd HH:mm:ss")
                                 .toStdString();
    return leastLost > 0
               ? fmt::format("All that followed the edit of {}: at least {} entries of the log, each a label "
                             "or another edit.",
                             time, leastLost)
               : fmt::format("Any labels or other edits that followed the one of {}; whether there were any "
                             "is not known.",
                             time);
}

/// Replays the events that are left, and keeps those that still make sense. @return whether all did.
bool mendLog(Database& file, std::optional<std::int64_t> length, RescueSummary& summary)
{
    file.execute("CREATE TEMP TABLE found AS SELECT * FROM events; DELETE FROM events; CREATE TEMP TABLE "
                 "kept AS SELECT * FROM rounds; DELETE FROM rounds");
    Snapshot snapshot = readSnapshot(file);
    LabelLog& log = snapshot.log;
    std::int64_t expected = 0;
    std::int64_t missing = 0;
    bool followsGap = false;
    for (Statement query(file, fmt::format("SELECT {} FROM found ORDER BY position", eventColumns));
         query.next();) {
        followsGap = followsGap || query.integer(0) != expected;
        missing += query.integer(0) - std::exchange(expected, query.integer(0) + 1);
        try {
            const Event event = eventAt(query);
            const bool isOfClass = traitsOf(snapshot.settings.task).hasClasses &&
                                   (event.kind == EventKind::Label || event.kind == EventKind::AddClass);
            while (isOfClass && event.target < classLimit &&
                   log.nextClassId() < event.target + (event.kind == EventKind::Label ? 1 : 0)) {
                summary.lost.push_back(
                    fmt::format("The name of a class, which is \"class {}\" now.", log.nextClassId() + 1));
                log.replay({.kind = EventKind::AddClass,
                            .target = Target(log.nextClassId()),
                            .text = fmt::format("class {}", log.nextClassId() + 1),
                            .reason = Reason::Given});
            }
            // An undo of something that is lost must not take back something else.
            followsGap = followsGap && (event.kind == EventKind::Retract || event.kind == EventKind::Restore);
            if (followsGap || !fitsLog(event, log, snapshot.settings.task))
                ++missing;
            else
                log.replay(event);
        } catch (const Error&) {
            ++missing;
        }
    }
    summary.items = log.labels().presentCount();
    summary.labels = countLabels(log.labels()).labeled;
    // The events keep their identities, by which copies are merged, unless there is a gap among them.
    const bool hasGaps = missing > 0;
    if (hasGaps)
        writeEvents(file, log, 0);
    else
        file.execute("INSERT INTO events SELECT * FROM found");
    const std::int64_t pastEnd =
        std::max(file.integer("SELECT max(revision) FROM kept"), length.value_or(0)) - expected;
    if (length)
        missing += std::max<std::int64_t>(0, pastEnd);
    if (missing > 0)
        summary.lost.push_back(fmt::format("{} entries of the log, each a label or another edit.", missing));
    if (!length)
        summary.lost.push_back(endOfLogLoss(log, pastEnd));
    const bool isWhole = !hasGaps && pastEnd <= 0;
    if (isWhole)
        file.execute("INSERT INTO rounds SELECT * FROM kept");
    return isWhole;
}

void mendRounds(Database& file, bool areWhole, RescueSummary& summary)
{
    try {
        if (areWhole)
            return void(readSnapshot(file));
    } catch (const DamageError&) { // NOLINT(bugprone-empty-catch): they are dropped below.
    }
    file.execute("DELETE FROM round_vectors; DELETE FROM rounds");
    summary.lost.emplace_back("The curves so far. The model is trained afresh.");
}

/// The model goes back to the built-in features, until the encoder has made its vectors again.
void dropVectors(Database& file)
{
    file.execute("DELETE FROM vectors; DELETE FROM encoders");
    const Event event = newFeatures({});
    appendEvents(file, {&event, 1}, readRevision(file));
}

/// A stream's learner cannot be rebuilt from a log with gaps.
[[noreturn]] void refuseStream(const QString& path)
{
    const std::vector<Backup> backups = backupsOf(path);
    throw Error("{} is a stream, which cannot be rescued. {} If the damage spared its items and answers, "
                "plateau-cli export still saves the labels.",
                path.toStdString(),
                backups.empty()
                    ? "It has no backup."
                    : fmt::format("Restore its newest backup, {}.", backups.front().path.toStdString()));
}

bool isSoundButForCaches(const QString& path)
{
    try {
        const Database file(path, Database::Mode::Read);
        const bool isCut = QFileInfo(path).size() % file.integer("PRAGMA page_size") != 0;
        return !isCut && std::ranges::all_of(tablesOf(file), [&](const std::string& table) {
            Statement check(file, fmt::format("PRAGMA quick_check('{}')", table));
            return isCache(table) || (check.next() && check.bytes(0) == "ok");
        });
    } catch (const Error&) {
        return false;
    }
}

std::unique_ptr<Database> openOrMend(const QString& path)
{
    try {
        return openProjectFile(path);
    } catch (const DamageError&) {
        if (!isSoundButForCaches(path))
            throw;
        const QString file = QFileInfo(path).canonicalFilePath();
        const QString stem = file + '.' + QUuid::createUuid().toString(QUuid::Id128).left(8);
        const QString mended = stem + ".mended";
        std::error_code failure;
        DraftFile damaged(stem + ".damaged", path);
        damaged.copyBytes(path);
        const bool isReady = rescueProject(path, mended).lost.empty();
        if (isReady) {
            damaged.publish();
            std::filesystem::rename(systemPath(mended).constData(), systemPath(file).constData(), failure);
        }
        QFile::remove(mended);
        if (!isReady || failure)
            throw;
    }
    return openProjectFile(path);
}

} // namespace

RescueSummary rescueProject(const QString& path, const QString& out, const Progress& progress)
{
    if (!QFileInfo(path).isFile())
        throw Error("There is no project at {}. Check the name.", path.toStdString());
    DraftFile draft(out, path);
    RescueSummary summary;
    {
        Database file(draft.path(), Database::Mode::Create, out);
        file.transaction([&] {
            createSchema(file);
            const auto [broken, logLength, backup] = salvageTables(path, file, progress);
            summary.backup = backup;
            if (!readMeta(file, "stream").empty())
                refuseStream(path);
            mendItems(file, broken.contains("items"), summary);
            mendDescription(file, summary);
            if (broken.contains("test_items")) {
                file.execute("DELETE FROM test_items; DELETE FROM embeddings WHERE name = 'test'");
                summary.lost.emplace_back("The test file.");
            }
            if (broken.contains("embeddings")) {
                file.execute("DELETE FROM embeddings");
                summary.lost.emplace_back("The embeddings. Give them again.");
            }
            if (broken.contains("guesses") && file.integer("SELECT count(*) FROM guesses") > 0)
                summary.lost.emplace_back("Some of the other model's guesses. Add them again.");
            const bool isLogWhole = mendLog(file, logLength, summary);
            mendRounds(file, isLogWhole && !broken.contains("rounds") && !broken.contains("round_vectors"),
                       summary);
            if (broken.contains("vectors") || broken.contains("encoders"))
                dropVectors(file);
        });
    }
    draft.flush();
    draft.publish();
    return summary;
}

std::unique_ptr<Database> openProject(const QString& path, Opening opening)
{
    const QString file = QFileInfo(path).absoluteFilePath();
    if (opening == Opening::Edit)
        return openOrMend(file);
    if (opening == Opening::Read) {
        if (std::unique_ptr<Database> database = readProjectFile(path))
            return database;
        const std::unique_ptr<QLockFile> lock = lockProject(path);
        openOrMend(file).reset();
    }
    return watchProjectFile(path);
}

} // namespace plateau
