#include "core/project/file/Schema.h"

#include "core/base/Error.h"
#include "core/project/file/DraftFile.h"
#include "core/project/file/ProjectFile.h"
#include "core/project/file/ProjectKind.h"

#include <QFile>
#include <QFileInfo>
#include <QtEndian>

#include <array>
#include <bit>

namespace plateau {
namespace {

static_assert(std::endian::native == std::endian::little,
              "Blobs of numbers are stored as they are in memory.");

constexpr std::uint32_t applicationId = 0x504c5455; // "PLTU"

// docs/file-formats.md describes the tables. Once released, a script never changes: add another.
constexpr std::array migrationScripts{R"(
CREATE TABLE meta (key TEXT PRIMARY KEY, value NOT NULL);
CREATE TABLE columns (
    position INTEGER PRIMARY KEY, name TEXT NOT NULL, role TEXT NOT NULL, decimal_comma INTEGER NOT NULL);
CREATE TABLE items (id INTEGER PRIMARY KEY, original INTEGER NOT NULL, cells BLOB NOT NULL);
CREATE INDEX duplicates ON items (id, original) WHERE original <> id;
CREATE TABLE test_items (id INTEGER PRIMARY KEY, target REAL NOT NULL, cells BLOB NOT NULL);
CREATE TABLE embeddings (
    name TEXT NOT NULL, chunk INTEGER NOT NULL, width INTEGER NOT NULL, data BLOB NOT NULL,
    PRIMARY KEY (name, chunk));
CREATE TABLE events (
    position INTEGER PRIMARY KEY, uid BLOB NOT NULL DEFAULT (randomblob(16)), kind TEXT NOT NULL,
    item INTEGER NOT NULL, target REAL NOT NULL, text TEXT NOT NULL, reason TEXT NOT NULL,
    annotator TEXT NOT NULL, time INTEGER NOT NULL, continues INTEGER NOT NULL, origin INTEGER NOT NULL);
CREATE TABLE rounds (revision INTEGER PRIMARY KEY, summary TEXT NOT NULL);
CREATE TABLE round_vectors (
    revision INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE, name TEXT NOT NULL, data BLOB NOT NULL,
    PRIMARY KEY (revision, name));
CREATE TABLE feature_sets (
    name TEXT PRIMARY KEY, version INTEGER NOT NULL, sparse INTEGER NOT NULL, row_count INTEGER NOT NULL,
    column_count INTEGER NOT NULL, value_count INTEGER NOT NULL);
CREATE TABLE feature_chunks (
    name TEXT NOT NULL, part TEXT NOT NULL, chunk INTEGER NOT NULL, data BLOB NOT NULL,
    PRIMARY KEY (name, part, chunk));
CREATE TABLE stream_decisions (
    item INTEGER PRIMARY KEY, prediction INTEGER NOT NULL, margin REAL NOT NULL, label INTEGER NOT NULL,
    event INTEGER NOT NULL);
CREATE TABLE stream_states (item INTEGER PRIMARY KEY, learner BLOB NOT NULL, curve BLOB NOT NULL);
CREATE TABLE stream_bad_lines (line INTEGER PRIMARY KEY, problem TEXT NOT NULL);
)",
                                      R"(
CREATE TABLE encoders (encoder TEXT PRIMARY KEY, fingerprint TEXT NOT NULL, role TEXT NOT NULL, width INTEGER NOT NULL);
CREATE TABLE vectors (
    encoder TEXT NOT NULL, part TEXT NOT NULL, first INTEGER NOT NULL, count INTEGER NOT NULL, data BLOB NOT NULL,
    PRIMARY KEY (encoder, part, first));
CREATE TABLE feature_checksums (name TEXT NOT NULL, part TEXT NOT NULL, crc INTEGER NOT NULL, PRIMARY KEY (name, part));
)",
                                      R"(
CREATE TABLE guesses (item INTEGER PRIMARY KEY, answer TEXT NOT NULL, confidence REAL);
-- Events, settings and rounds may hold what earlier releases cannot read.
)"};

void runMigrations(Database& database, Migrations steps, std::size_t from)
{
    for (const char* script : steps.subspan(from))
        database.execute(script);
    database.execute(fmt::format("PRAGMA user_version = {}", steps.size()).c_str());
}

/// Reads the header as plain bytes, because SQLite may write to a database merely by opening it.
void checkFileHeader(const QString& path, std::size_t version)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throw Error("Cannot read {}: {}.", path.toStdString(), file.errorString().toStdString());
    const QByteArray header = file.read(100);
    if (header.size() == 100 && header.count('\0') == 100 && path.endsWith(".plateau"))
        throw DamageError("{} is damaged (its beginning is blank). Restore it from a backup or a copy, or "
                          "rescue what can still be read.",
                          path.toStdString());
    if (header.size() < 100 || !header.startsWith("SQLite format 3") ||
        qFromBigEndian<std::uint32_t>(header.constData() + 68) != applicationId)
        throw Error("{} is not a Plateau project. To label a data file, make a new project from it.",
                    path.toStdString());
    if (const auto found = qFromBigEndian<std::uint32_t>(header.constData() + 60); found > version)
        throw Error("{} was saved by a newer release of Plateau (format {}; this release reads up to {}). "
                    "Update Plateau to open it.",
                    path.toStdString(), found, version);
}

void checkFilePages(Database& database)
{
    const std::int64_t size = database.integer("PRAGMA page_count") * database.integer("PRAGMA page_size");
    if (QFileInfo(database.path()).size() < size)
        database.damaged("its end is missing");

    // The check reads the whole file. In a larger one, damage is reported when a read meets it.
    constexpr std::int64_t largestChecked = 64 << 20;
    if (size > largestChecked)
        return;
    if (!database.passesCheck().value_or(true))
        database.damaged("it fails SQLite's integrity check");
}

/// SQLite does it when a connection that may write finds a journal whose writer is gone.
void rollBackCutCommit(const QString& path)
{
    checkIsFile(path);
    checkFileHeader(path, migrations().size());
    if (QFileInfo::exists(QFileInfo(path).canonicalFilePath() + "-journal"))
        (void)Database(path, Database::Mode::Write).integer("PRAGMA user_version");
}

void backUpBeforeMigration(Database& database, std::size_t version)
{
    const QString stem = QFileInfo(database.path()).absoluteFilePath() + ".v" + QString::number(version);
    QString backup = stem + ".backup";
    for (int number = 2; QFileInfo::exists(backup); ++number)
        backup = stem + '-' + QString::number(number) + ".backup";
    DraftFile draft(backup, database.path());
    Database(draft.path(), Database::Mode::Create, backup).copyFrom(database);
    draft.publish();
}

} // namespace

Migrations migrations()
{
    return migrationScripts;
}

void createSchema(Database& database)
{
    database.execute(fmt::format("PRAGMA application_id = {}", applicationId).c_str());
    runMigrations(database, migrations(), 0);
}

std::unique_ptr<Database> peekAtProjectFile(const QString& path)
{
    checkFileHeader(path, migrations().size());
    auto database = std::make_unique<Database>(path, Database::Mode::Read);
    database->execute("BEGIN");
    try {
        checkFilePages(*database);
    } catch (const Error&) {
        // Only a writer can roll back a commit that was cut short.
        if (QFileInfo::exists(path + "-journal"))
            throw Error("{} is being written, or was not closed properly. Open it once, and try again.",
                        path.toStdString());
        throw;
    }
    return database;
}

std::unique_ptr<Database> openProjectFile(const QString& path, Migrations steps)
{
    checkFileHeader(path, steps.size());
    auto database = std::make_unique<Database>(path, Database::Mode::Write);
    checkFilePages(*database);

    // Asked again, as opening may have rolled back a migration that was cut short.
    const auto version = std::size_t(database->integer("PRAGMA user_version"));
    if (version == 0 || version > steps.size())
        database->damaged("it has no known format version");
    if (version < steps.size()) {
        backUpBeforeMigration(*database, version);
        database->transaction([&] { runMigrations(*database, steps, version); });
    }
    return database;
}

std::unique_ptr<Database> watchProjectFile(const QString& path)
{
    checkIsFile(path);
    checkFileHeader(path, migrations().size());
    return std::make_unique<Database>(QFileInfo(path).absoluteFilePath(), Database::Mode::Watch);
}

std::unique_ptr<Database> readProjectFile(const QString& path)
{
    rollBackCutCommit(path);
    try {
        std::unique_ptr<Database> database = watchProjectFile(path);
        // Whoever has it open has checked it.
        if (!lockHolder(path))
            checkFilePages(*database);
        if (std::size_t(database->integer("PRAGMA user_version")) == migrations().size())
            return database;
    } catch (const DamageError&) { // NOLINT(bugprone-empty-catch): a writer mends it, or says what is wrong.
    }
    return nullptr;
}

ProjectKind projectKind(const QString& path)
{
    rollBackCutCommit(path);
    const std::unique_ptr<Database> database = watchProjectFile(path);
    try {
        return readMeta(*database, "stream").empty() ? ProjectKind::Pool : ProjectKind::Stream;
    } catch (const DamageError&) {
        checkFilePages(*database); // It says better what is wrong.
        throw;
    }
}

} // namespace plateau
