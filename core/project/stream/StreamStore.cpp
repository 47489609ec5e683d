#include "core/project/stream/StreamStore.h"

#include "core/data/Cells.h"
#include "core/io/json/JsonValues.h"
#include "core/project/file/ProjectFile.h"
#include "core/project/file/Store.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QUuid>

#include <algorithm>

namespace plateau {
namespace {

template <typename Setup, typename Visit>
void visitStreamSetup(Setup& setup, const Visit& visit)
{
    visit("follows", setup.follows);
    visit("classes", setup.classes);
    visit("json", setup.layout.isJson);
    visit("quotes", setup.layout.quotes);
    visit("undoes_guards", setup.layout.undoesGuards);
    visit("labeled_by", setup.layout.labeledBy);
    visit("start_offset", setup.layout.start.offset);
    visit("start_line", setup.layout.start.line);
    visit("learner", setup.options.learner);
    visit("rate", setup.options.rate);
    visit("budget", setup.options.budget);
    visit("check_share", setup.options.checkShare);
    visit("drift_guard", setup.options.driftGuard);
    visit("seed", setup.options.seed);
    visit("stability_threshold", setup.options.stabilityThreshold);
    visit("stop_when_stable", setup.options.stopWhenStable);
    visit("queried_mean", setup.options.queriedMean);
}

template <typename Cursor, typename Visit>
void visitStreamCursor(Cursor& cursor, const Visit& visit)
{
    visit("rows", cursor.rows);
    visit("offset", cursor.lastRow.offset);
    visit("line", cursor.lastRow.line);
    visit("bad_line", cursor.lastBadLine);
    visit("ended", cursor.ended);
}

auto fieldWriter(QJsonObject& object)
{
    return [&object](const char* name, const auto& value) { object.insert(name, toJsonValue(value)); };
}

auto fieldReader(const Database& database, std::string_view key)
{
    const QJsonDocument document =
        QJsonDocument::fromJson(QByteArray::fromStdString(readMeta(database, key)));
    if (!document.isObject())
        database.damaged("it does not describe its stream");
    return [&database, object = document.object()](const char* name, auto& value) {
        if (object.contains(name) && !fromJsonValue(object.value(name), value))
            database.damaged(fmt::format("its stream's {} makes no sense", name));
    };
}

void writeJsonMeta(Database& database, std::string_view key, const QJsonObject& object)
{
    writeMeta(database, key, QJsonDocument(object).toJson(QJsonDocument::Compact).toStdString());
}

std::vector<std::string> unpackedCells(std::string_view packed, std::size_t count)
{
    std::vector<std::string> cells(count);
    for (std::string& cell : cells)
        cell = takeUntil(packed, Table::separator);
    return cells;
}

} // namespace

void writeStreamSetup(Database& database, const QString& project, const StreamSetup& setup)
{
    writeMeta(database, "id", QUuid::createUuid().toString(QUuid::WithoutBraces).toStdString());
    writeMeta(database, "created_by", "Plateau " PLATEAU_VERSION);
    writePath(database, project, "source", setup.source);
    writeColumns(database, setup.layout.columns);
    QJsonObject object;
    visitStreamSetup(setup, fieldWriter(object));
    writeJsonMeta(database, "stream", object);
    writeMeta(database, "stream_delimiter", std::string(1, setup.layout.delimiter));
}

StreamSetup readStreamSetup(const Database& database)
{
    if (readMeta(database, "stream").empty())
        throw Error("{} is not a stream project. Open it as an ordinary one.", database.path().toStdString());
    StreamSetup setup{.source = readPath(database, "source")};
    setup.layout.columns = readColumns(database);
    setup.layout.delimiter = readMeta(database, "stream_delimiter")[0];
    visitStreamSetup(setup, fieldReader(database, "stream"));
    return setup;
}

void writeStreamCursor(Database& database, const StreamCursor& cursor)
{
    QJsonObject object;
    visitStreamCursor(cursor, fieldWriter(object));
    writeJsonMeta(database, "stream_cursor", object);
}

StreamCursor readStreamCursor(const Database& database)
{
    StreamCursor cursor;
    visitStreamCursor(cursor, fieldReader(database, "stream_cursor"));
    if (cursor.rows > database.integer("SELECT coalesce(max(id), -1) + 1 FROM items"))
        database.damaged("its items are missing");
    return cursor;
}

void writeStreamState(Database& database, ItemId key, const StreamState& state)
{
    static_assert(sizeof(StreamCurvePoint) == 96, "The layout of a sample is part of the file format.");
    Statement(database, "INSERT OR REPLACE INTO stream_states VALUES (?, ?, ?)")
        .run(key, Blob{state.learner}, Blob::of(state.curve));
    if (key == presentState)
        return;
    const std::size_t size = state.learner.size() + state.curve.size() * sizeof(StreamCurvePoint) + 1;
    Statement(database, "DELETE FROM stream_states WHERE item >= 0 AND item <= "
                        "(SELECT item FROM stream_states ORDER BY item DESC LIMIT 1 OFFSET ?)")
        .run(std::clamp<std::size_t>((32 << 20) / size, 20, 200));
}

StreamState readStreamState(const Database& database, ItemId key)
{
    Statement query(database, "SELECT learner, curve FROM stream_states WHERE item = ?");
    if (!query.bind(key).next())
        database.damaged("its learner is missing");
    return {std::string(query.bytes(0)), unpackBlob<StreamCurvePoint>(query.bytes(1))};
}

ItemId readOldestState(const Database& database)
{
    return ItemId(
        database.integer("SELECT coalesce(min(item), 2147483647) FROM stream_states WHERE item >= 0"));
}

void writeStreamRows(Database& database, std::span<const StreamItem> items)
{
    Statement add(database, "INSERT INTO items VALUES (?1, ?1, ?2)");
    std::string packed;
    for (const StreamItem& item : items) {
        packed.clear();
        for (const std::string& cell : item.cells)
            packed.append(cell).push_back(Table::separator);
        add.run(item.id, Blob{std::string_view(packed).substr(0, packed.size() - 1)});
    }
}

void writeDecisions(Database& database, std::span<const StreamItem> items)
{
    Statement add(database, "INSERT INTO stream_decisions VALUES (?, ?, coalesce(?, 0), ?, ?)");
    for (const StreamItem& item : items)
        add.run(item.id, item.prediction, item.margin, item.label, item.event);
}

void eraseDecisions(Database& database, ItemId item)
{
    Statement(database, "DELETE FROM stream_decisions WHERE item >= ?").run(item);
    Statement(database, "DELETE FROM stream_states WHERE item >= ?").run(item);
}

std::vector<std::string> readStreamRow(const Database& database, ItemId item, std::size_t columnCount)
{
    return unpackedCells(readCells(database, item), columnCount);
}

std::vector<StreamItem> readStreamItems(const Database& database, const StreamSetup& setup, ItemId first,
                                        std::size_t count)
{
    std::vector<StreamItem> items;
    Statement query(database,
                    "SELECT id, cells, coalesce(prediction, -1), coalesce(margin, 0), coalesce(label, -1), "
                    "coalesce(event, -1) FROM items LEFT JOIN stream_decisions ON item = id "
                    "WHERE id >= ? ORDER BY id LIMIT ?");
    for (query.bind(first, count); query.next();) {
        items.push_back({ItemId(query.integer(0)), unpackedCells(query.bytes(1), setup.layout.columns.size()),
                         ItemId(query.integer(2)), query.real(3), ClassId(query.integer(4)),
                         query.integer(5)});
        if (std::max(items.back().prediction, items.back().label) >= std::ssize(setup.classes))
            database.damaged("an item has a class that is not there");
    }
    return items;
}

void writeBadLines(Database& database, std::span<const Warning> lines)
{
    Statement add(database, "INSERT OR REPLACE INTO stream_bad_lines VALUES (?, ?)");
    for (const Warning& line : lines)
        add.run(line.line, line.message);
}

void readBadLines(const Database& database, StreamRecord& record)
{
    record.badLines = std::size_t(database.integer("SELECT count(*) FROM stream_bad_lines"));
    Statement query(database, "SELECT problem FROM stream_bad_lines ORDER BY line DESC LIMIT 1");
    record.lastBadLine = query.next() ? query.bytes(0) : "";
}

std::vector<Event> readStreamEvents(const Database& database, std::size_t classCount)
{
    std::vector<Event> events;
    Statement query(
        database, "SELECT position, kind, item, target, annotator, time, text FROM events ORDER BY position");
    while (query.next()) {
        const double target = query.real(3);
        if (query.integer(0) != std::ssize(events) || target < 0 || target >= double(classCount))
            database.damaged(fmt::format("event {} is missing or makes no sense", events.size()));
        events.push_back({.kind = understood(database, [&] { return eventKindNamed(query.bytes(1)); }),
                          .item = ItemId(query.integer(2)),
                          .target = target,
                          .text = std::string(query.bytes(6)),
                          .annotator = std::string(query.bytes(4)),
                          .time = query.integer(5)});
    }
    return events;
}

void StreamCorrections::note(const Event& event, std::int64_t position)
{
    if (event.kind == EventKind::Confirm)
        m_labels[event.item] = {ClassId(event.target), position};
}

void StreamCorrections::applyTo(StreamItem& item) const
{
    if (const auto found = m_labels.find(item.id);
        found != m_labels.end() && found->second.second > item.event)
        std::tie(item.label, item.event) = found->second;
}

void visitStreamItems(const Database& database, const StreamSetup& setup, std::span<const Event> events,
                      const std::function<void(const StreamItem&)>& visit, const Progress& progress)
{
    StreamCorrections corrections;
    for (std::int64_t position = 0; const Event& event : events)
        corrections.note(event, position++);
    // In slices, so that a label's commit never waits long.
    constexpr std::int64_t slice = 1000;
    const std::int64_t rows = database.integer("SELECT coalesce(max(id), -1) + 1 FROM items");
    for (std::int64_t first = 0; first < rows; first += slice) {
        progress.step("Reading", std::size_t(first), std::size_t(rows));
        for (StreamItem& item : readStreamItems(database, setup, ItemId(first), slice)) {
            corrections.applyTo(item);
            visit(item);
        }
    }
}

} // namespace plateau
