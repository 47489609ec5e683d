#include "core/loop/History.h"
#include "core/loop/SettingTable.h"
#include "core/project/file/ProjectFile.h"
#include "core/project/file/Store.h"
#include "core/project/file/StoredFields.h"
#include "core/task/FitsLog.h"
#include "core/task/TaskTraits.h"

#include <QDir>
#include <QFileInfo>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <sstream>

namespace plateau {
namespace {

QString firstPicture(const Database& database, const std::vector<Column>& columns)
{
    const std::vector<std::size_t> positions = columnsWith(columns, Role::Image);
    if (positions.empty())
        return {};
    Table row;
    row.appendPacked(readCells(database, 0));
    return QString::fromStdString(std::string(row.cell(0, positions.front())));
}

std::shared_ptr<const Items> readItemFacts(const Database& database)
{
    // An item takes several bytes of the file, which bounds their number.
    const std::int64_t last = database.integer("SELECT coalesce(max(id), -1) FROM items");
    if (last < 0 ||
        last >= std::min<std::int64_t>(
                    INT32_MAX, database.integer(
                                   "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")))
        database.damaged("its items are missing");
    auto items = std::make_shared<Items>();
    items->originals.resize(std::size_t(last) + 1);
    std::iota(items->originals.begin(), items->originals.end(), 0);

    Statement query(database,
                    "SELECT id, original FROM items INDEXED BY duplicates WHERE original <> id ORDER BY id");
    while (query.next()) {
        const std::int64_t id = query.integer(0);
        const std::int64_t original = query.integer(1);
        if (original < 0 || original > last || id < 0 || id > last)
            database.damaged("a duplicate has no original");
        items->originals[id] = ItemId(original);
    }
    if (std::ranges::any_of(items->originals, [&](ItemId each) { return items->originals[each] != each; }))
        database.damaged("a duplicate has no original");
    items->reserve = unpackBlob<ItemId>(readMeta(database, "reserve"));
    items->additions = unpackBlob<ItemId>(readMeta(database, "additions"));
    items->share.common = unpackBlob<ItemId>(readMeta(database, "share_common"));
    for (const auto* list : {&items->reserve, &items->additions, &items->share.common}) {
        if (!std::ranges::all_of(*list, [&](ItemId item) { return item >= 0 && item <= last; }))
            database.damaged("one of its lists names an item that is not there");
    }
    if (const auto share = unpackBlob<std::uint32_t>(readMeta(database, "share")); share.size() == 2) {
        items->share.part = share[0];
        items->share.parts = share[1];
    }
    if (!std::ranges::is_sorted(items->additions) || items->share.part >= items->share.parts)
        database.damaged("its additions or its share make no sense");
    if (readMeta(database, "duplicates_checked").empty())
        partUnlikeItems(*items, readColumns(database),
                        [&](ItemId item) { return readCells(database, item); });
    return items;
}

/// Appends the events that `log` lacks, up to `end`.
void readEvents(const Database& database, Task task, Revision end, LabelLog& log)
{
    // In slices, as a watcher's statement starts again when a commit overtakes it.
    constexpr Revision slice = 2000;
    Statement query(database,
                    fmt::format("SELECT {} FROM events WHERE position >= ? ORDER BY position", eventColumns));
    for (const Revision first = log.revision(); log.revision() < end;) {
        if ((log.revision() - first) % slice == 0)
            query.bind(log.revision());
        if (!query.next())
            database.damaged("the end of its log is missing");
        Event event = understood(database, [&] { return eventAt(query); });
        if (Revision(query.integer(0)) != log.revision() || !fitsLog(event, log, task))
            database.damaged(fmt::format("event {} is missing or makes no sense", log.revision()));
        log.replay(std::move(event));
    }
}

/// Takes over those of `known` that the file still has.
std::vector<RoundSummary> readHistory(const Database& database, std::vector<RoundSummary> known)
{
    std::vector<Revision> revisions;
    for (Statement list(database, "SELECT revision FROM rounds ORDER BY revision"); list.next();)
        revisions.push_back(Revision(list.integer(0)));
    std::vector<RoundSummary> history;
    Statement round(database, "SELECT summary FROM rounds WHERE revision = ?");
    Statement vectors(database, "SELECT name, data FROM round_vectors WHERE revision = ?");
    for (const Revision revision : revisions) {
        if (const auto same = std::ranges::lower_bound(known, revision, {}, &RoundSummary::revision);
            same != known.end() && same->revision == revision) {
            history.push_back(std::move(*same));
            continue;
        }
        StoredFields stored;
        for (vectors.bind(revision); vectors.next();)
            stored.vectors.emplace(vectors.bytes(0), vectors.bytes(1));
        // A watcher may find that the round has been replaced meanwhile.
        if (!round.bind(revision).next())
            continue;
        stored.json = round.bytes(0);
        round.reset();
        history.push_back(understood(database, [&] { return loadSummary(stored); }));
    }
    const Revision newest = history.empty() ? 0 : history.back().revision;
    for (RoundSummary& own : known) {
        if (own.revision > newest)
            appendRound(history, std::move(own));
    }
    return history;
}

std::int64_t lastRoundIn(const Database& database)
{
    return database.integer("SELECT coalesce(max(revision), -1) FROM rounds");
}

Settings readSettings(const Database& database)
{
    const std::string json = readMeta(database, "settings");
    Settings settings = understood(database, [&] { return loadSettings(json); });
    try {
        // Earlier releases stored settings that the task has no use for, such as a kernel for numbers.
        for (const Setting& setting : settingTable()) {
            if (!setting.fits(settings.task))
                setting.access.set(settings, setting.access.get({}));
        }
        validate(settings, settings);
    } catch (const Error& error) {
        throw Error("{} has a setting that this release cannot use; a newer one may. {}",
                    database.path().toStdString(), error.what());
    }
    return settings;
}

std::vector<Question> readQuestions(const Database& database, std::string_view key, std::size_t itemCount)
{
    std::vector<Question> questions;
    std::istringstream lines(readMeta(database, key));
    lines.imbue(std::locale::classic());
    ItemId item = 0;
    for (std::string reason; lines >> item >> reason;) {
        if (item < 0 || std::size_t(item) >= itemCount)
            database.damaged("a question names an item that is not there");
        questions.push_back({item, understood(database, [&] { return reasonNamed(reason); })});
    }
    return questions;
}

void visitRows(const Database& database, std::string_view table, std::size_t count,
               const std::function<void(ItemId, std::string_view)>& visit, const Progress& progress)
{
    constexpr std::size_t bytesPerLock = 1 << 20;
    constexpr std::size_t costOfRow = 256;
    Statement query(database, fmt::format("SELECT id, cells FROM {} WHERE id >= ? ORDER BY id", table));
    for (std::size_t row = 0; row < count;) {
        progress.step("Reading", row, count);
        query.bind(row);
        for (std::size_t bytes = 0; row < count && bytes < bytesPerLock; ++row) {
            if (!query.next() || std::size_t(query.integer(0)) != row)
                database.damaged(fmt::format("item {} is missing", row + 1));
            visit(ItemId(row), query.bytes(1));
            bytes += query.bytes(1).size() + costOfRow;
        }
        query.reset();
    }
}

Table readRows(const Database& database, std::string_view name, std::size_t count, const Snapshot& snapshot,
               const Progress& progress)
{
    Table table;
    table.columns = snapshot.columns;
    visitRows(
        database, name, count, [&](ItemId, std::string_view cells) { table.appendPacked(cells); }, progress);
    return table;
}

} // namespace

Snapshot readSnapshot(const Database& database)
{
    if (!readMeta(database, "stream").empty())
        throw Error(
            "{} is a stream project. Label it in the window; on the command line, only status and export "
            "work on it.",
            database.path().toStdString());
    Snapshot snapshot{LabelLog(readItemFacts(database))};
    snapshot.path = database.path();
    snapshot.id = readProjectId(database);
    snapshot.testPath = readPath(database, "test");
    snapshot.sourcePath = readPath(database, "source");
    snapshot.columns = readColumns(database);
    snapshot.imageFolder = readPath(database, "images", firstPicture(database, snapshot.columns));
    readNews(database, snapshot);
    const auto sets = unpackBlob<ClassId>(readMeta(database, "test_sets"));
    for (Statement query(database, "SELECT target FROM test_items ORDER BY id"); query.next();)
        snapshot.testLabels.push_back(traitsOf(snapshot.settings.task).unpack(query.real(0), sets));
    return snapshot;
}

void readNews(const Database& database, Snapshot& snapshot)
{
    // Each of these was committed no later than the next, so a watcher never has a round without its events,
    // or an event without its items.
    const std::vector<ItemId>& additions = snapshot.log.labels().items().additions;
    readRounds(database, snapshot);
    const Revision end = readRevision(database);
    if (unpackBlob<ItemId>(readMeta(database, "additions")) != additions) {
        snapshot.log = LabelLog(readItemFacts(database));
        snapshot.history.clear();
        return readNews(database, snapshot);
    }
    snapshot.settings = readSettings(database);
    const Revision known = snapshot.log.revision();
    readEvents(database, snapshot.settings.task, end, snapshot.log);
    if (known == 0 || snapshot.log.featuresSince() > known)
        snapshot.guesses = readGuesses(database, snapshot.log.labels().items().count());
    if (!snapshot.history.empty() && snapshot.history.back().revision > snapshot.log.revision())
        database.damaged("the end of its log is missing");
}

void readRounds(const Database& database, Snapshot& snapshot)
{
    // The ranking and the warm start must be those of the last round, even if another is stored meanwhile.
    std::int64_t last = 0;
    do {
        last = lastRoundIn(database);
        snapshot.history = readHistory(database, std::move(snapshot.history));
        snapshot.ranking = readQuestions(database, "ranking",
                                         std::size_t(database.integer("SELECT max(id) + 1 FROM items")));
        snapshot.warmStart.weights = unpackBlob<double>(readMeta(database, "warm_weights"));
        snapshot.warmStart.levels = unpackBlob<std::int8_t>(readMeta(database, "warm_levels"));
        const std::vector<double> unit = unpackBlob<double>(readMeta(database, "warm_unit"));
        snapshot.warmStart.unit = unit.empty() || !std::isfinite(unit[0]) ? 0 : unit[0];
        snapshot.warmStart.items = unpackBlob<ItemId>(readMeta(database, "warm_items"));
        snapshot.warmStart.duals = unpackBlob<double>(readMeta(database, "warm_duals"));
    } while (last != lastRoundIn(database));
}

bool hasSameLastRound(const Database& database, std::span<const RoundSummary> history)
{
    return lastRoundIn(database) == (history.empty() ? -1 : std::int64_t(history.back().revision));
}

bool learnsTheSameWay(const Database& database, const Snapshot& snapshot)
{
    Statement changes(database,
                      "SELECT 1 FROM events WHERE position >= ? AND kind IN ('restart', 'add-items')");
    return readProjectId(database) == snapshot.id && readRevision(database) >= snapshot.log.revision() &&
           !changes.bind(snapshot.log.revision()).next() && readSettings(database) == snapshot.settings;
}

std::optional<Question> readShown(const Database& database, std::size_t itemCount)
{
    const std::vector<Question> shown = readQuestions(database, "shown", itemCount);
    return shown.empty() ? std::nullopt : std::optional(shown.front());
}

std::string readProjectId(const Database& database)
{
    return readMeta(database, "id");
}

Revision readRevision(const Database& database)
{
    return Revision(database.integer("SELECT coalesce(max(position), -1) + 1 FROM events"));
}

std::vector<std::uint64_t> readEventIds(const Database& database, Revision revision)
{
    std::vector<std::uint64_t> ids;
    Statement query(database, "SELECT uid FROM events WHERE position < ? ORDER BY position");
    for (query.bind(revision); query.next();) {
        if (query.bytes(0).size() != 16)
            break;
        std::memcpy(&ids.emplace_back(), query.bytes(0).data(), sizeof(std::uint64_t));
    }
    if (ids.size() != revision)
        database.damaged(fmt::format("event {} has no identity", ids.size()));
    return ids;
}

Database openReader(const Snapshot& snapshot)
{
    if (QFileInfo::exists(snapshot.path)) {
        Database database(snapshot.path, snapshot.isWatched ? Database::Mode::Watch : Database::Mode::Read);
        if (readProjectId(database) == snapshot.id)
            return database;
    }
    throw Error("{} was deleted, moved or replaced while it was open. Put it back and try again.",
                snapshot.path.toStdString());
}

std::string readCells(const Database& database, ItemId item)
{
    Statement query(database, "SELECT cells FROM items WHERE id = ?");
    if (!query.bind(item).next())
        database.damaged(fmt::format("item {} is missing", item + 1));
    return std::string(query.bytes(0));
}

void visitItems(const Database& database, const Snapshot& snapshot,
                const std::function<void(ItemId, std::string_view)>& visit, const Progress& progress)
{
    visitRows(database, "items", snapshot.log.labels().items().count(), visit, progress);
}

Table readSomeRows(const Database& database, const Snapshot& snapshot, bool ofTestFile, std::size_t first,
                   std::size_t count)
{
    Table table;
    table.columns = snapshot.columns;
    Statement query(database, fmt::format("SELECT cells FROM {} WHERE id >= ? ORDER BY id LIMIT ?",
                                          ofTestFile ? "test_items" : "items"));
    for (query.bind(first, count); query.next();)
        table.appendPacked(query.bytes(0));
    return table;
}

Table readItems(const Database& database, const Snapshot& snapshot, const Progress& progress)
{
    Table table = readRows(database, "items", snapshot.log.labels().items().count(), snapshot, progress);
    table.embeddings = readStoredEmbeddings(database, "items", table.rowCount(), progress);
    return table;
}

Table readTestItems(const Database& database, const Snapshot& snapshot, const Progress& progress)
{
    Table table = readRows(database, "test_items", snapshot.testLabels.size(), snapshot, progress);
    table.embeddings = readStoredEmbeddings(database, "test", table.rowCount(), progress);
    return table;
}

Event eventAt(const Statement& query)
{
    return Event{.kind = eventKindNamed(query.bytes(1)),
                 .item = ItemId(query.integer(2)),
                 .target = query.real(3),
                 .text = std::string(query.bytes(4)),
                 .reason = reasonNamed(query.bytes(5)),
                 .annotator = std::string(query.bytes(6)),
                 .time = query.integer(7),
                 .continues = query.integer(8) != 0,
                 .origin = std::uint64_t(query.integer(9))};
}

} // namespace plateau
