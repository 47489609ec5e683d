#include "core/project/rescue/Salvage.h"

#include "core/project/Backups.h"
#include "core/project/file/DraftFile.h"
#include "core/project/file/Schema.h"
#include "core/project/file/Store.h"
#include "core/project/rescue/TableCopy.h"

#include <QFile>
#include <QtEndian>

#include <algorithm>

// The offsets here are those of SQLite's "Database File Format".

namespace plateau {
namespace {

/// Makes `draft` a copy of the damaged file with the header of a sound one. If the list of tables is gone
/// too, the copy gets that of an empty project, which does not say where the rows are.
/// @return whether it has its own list.
bool copyWithSoundStart(const DraftFile& draft, const QString& path)
{
    constexpr qsizetype headerBytes = 100;
    constexpr qsizetype pageCountOffset = 28;
    qint64 pageSize = 0;
    {
        Database empty(draft.path(), Database::Mode::Create);
        empty.transaction([&] { createSchema(empty); });
        pageSize = empty.integer("PRAGMA page_size");
    }
    QFile file(draft.path());
    QByteArray start =
        file.open(QIODevice::ReadWrite | QIODevice::Unbuffered) ? file.read(pageSize) : QByteArray();
    // With no count of pages, SQLite goes by the file's size.
    start.replace(pageCountOffset, 4, QByteArray(4, 0));
    draft.copyBytes(path);
    const bool hasList = file.seek(headerBytes) && file.read(1) == start.mid(headerBytes, 1);
    file.seek(0);
    file.write(hasList ? start.left(headerBytes) : start);
    return hasList;
}

/// Whether a page is a leaf of a table whose first row begins as an event does: with its key, and 16 bytes.
bool holdsEvents(const QByteArray& page)
{
    constexpr char tableLeaf = 13;
    constexpr char blobOf16Bytes = 44;
    if (page.size() < 10 || page[0] != tableLeaf)
        return false;
    qsizetype at = qFromBigEndian<quint16>(page.data() + 8);
    // The row's size, its key and its header's size come first. Each ends with a byte under 128.
    for (int numbers = 0; numbers < 3 && at < page.size(); ++at)
        numbers += quint8(page[at]) < 128 ? 1 : 0;
    return at + 1 < page.size() && page[at] == 0 && page[at + 1] == blobOf16Bytes;
}

/// Reads each page of events as if it were the whole table, and so needs none of the pages that lead to it.
void gatherLooseEvents(const QString& path, Database& patched, Database& target, const Progress& progress)
{
    const std::int64_t pageSize = patched.integer("PRAGMA page_size");
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return;
    for (std::int64_t page = 1; page * pageSize <= file.size(); ++page) {
        progress.check();
        if (!holdsEvents(file.read(pageSize)))
            continue;
        patched.execute(fmt::format("PRAGMA writable_schema = ON; UPDATE sqlite_schema SET rootpage = {} "
                                    "WHERE name = 'events'; PRAGMA writable_schema = RESET",
                                    page)
                            .c_str());
        TableCopy(patched, target, "events").salvage();
    }
}

/// @throws DamageError if `source` has no list of its tables.
void copyReadableRows(Database& source, Database& target, Salvage& salvage, const Progress& progress)
{
    // With this, SQLite reads a file whose end is missing.
    source.execute("PRAGMA writable_schema = ON");
    const std::vector<std::string> present = tablesOf(source);
    if (std::ranges::count(present, "events") == 0)
        source.damaged("it has no log");
    const std::vector<std::string> tables = tablesOf(target);
    for (std::size_t at = 0; at < tables.size(); ++at) {
        progress.step("Rescuing", at, tables.size());
        if (isCache(tables[at]) || std::ranges::count(present, tables[at]) == 0 ||
            TableCopy(source, target, tables[at]).salvage())
            salvage.broken.erase(tables[at]);
    }
    salvage.logLength = std::int64_t(readRevision(source));
}

/// A name may have been used again, and a project may have been replaced by an older copy of itself.
bool isEarlierStateOf(const Database& backup, const Database& target)
{
    if (const std::string id = readProjectId(target); !id.empty() && id != readProjectId(backup))
        return false;
    // A row that is partly blank proves nothing.
    Statement found(target, "SELECT uid FROM events WHERE position = ? AND reason GLOB '[a-z]*'");
    for (Statement kept(backup, "SELECT position, uid FROM events"); kept.next();) {
        if (found.bind(kept.integer(0)).next() && found.bytes(0) != kept.bytes(1))
            return false;
    }
    return true;
}

void fillFrom(const Database& backup, Database& target, Salvage& salvage)
{
    const auto fill = [&](const std::string& table) {
        const std::string count = "SELECT count(*) FROM " + table;
        const std::int64_t before = target.integer(count);
        if (!salvage.broken.contains(table))
            return;
        // Rows never change, except those of meta, and one at the edge of the damage may only seem whole.
        if (table != "meta" && table != "embeddings")
            Statement(target, fmt::format("DELETE FROM {} WHERE rowid <= ?", table))
                .run(backup.integer("SELECT coalesce(max(rowid), -1) FROM " + table));
        TableCopy(backup, target, table).salvage();
        if (target.integer(count) > before)
            salvage.backup = backup.path();
    };
    for (const char* table : {"events", "items", "test_items", "columns", "meta"})
        fill(table);
    salvage.broken.erase("test_items");
    constexpr std::string_view dataChanges =
        "SELECT count(*) FROM events WHERE kind = 'add-items' OR (kind = 'restart' AND target = 1)";
    if (target.integer(dataChanges) == backup.integer(dataChanges)) {
        fill("embeddings");
        salvage.broken.erase("embeddings");
        salvage.broken.erase("items");
    }
}

} // namespace

bool isCache(const std::string& table)
{
    return table.starts_with("feature_");
}

Salvage salvageTables(const QString& path, Database& target, const Progress& progress)
{
    const std::vector<std::string> tables = tablesOf(target);
    Salvage salvage{.broken = {tables.begin(), tables.end()}};
    const auto asFarAsItGoes = [](const std::function<void()>& step) {
        try {
            step();
        } catch (const DamageError&) { // NOLINT(bugprone-empty-catch): `salvage` says what is still missing.
        }
    };
    asFarAsItGoes([&] {
        Database source(path, Database::Mode::Read);
        // Finding the next sound row can take many thousand queries, and on Windows each lock is slow.
        source.execute("PRAGMA locking_mode = EXCLUSIVE");
        copyReadableRows(source, target, salvage, progress);
    });
    if (salvage.broken.contains("events")) {
        const DraftFile draft(target.path(), path);
        asFarAsItGoes([&] {
            const bool hasList = copyWithSoundStart(draft, path);
            Database patched(draft.path(), Database::Mode::Create, path);
            patched.execute("PRAGMA locking_mode = EXCLUSIVE");
            if (hasList && salvage.broken.size() == tables.size())
                asFarAsItGoes([&] { copyReadableRows(patched, target, salvage, progress); });
            if (salvage.broken.contains("events"))
                gatherLooseEvents(path, patched, target, progress);
        });
    }
    bool hasBackup = false;
    for (const Backup& backup : backupsOf(path)) {
        if (hasBackup || salvage.broken.empty())
            break;
        asFarAsItGoes([&] {
            const Database file(backup.path, Database::Mode::Read);
            hasBackup = file.passesCheck() == true && isEarlierStateOf(file, target);
            if (hasBackup)
                fillFrom(file, target, salvage);
        });
    }
    if (target.integer("SELECT count(*) FROM items") == 0)
        throw Error("No item of {} can be read, and it has no backup. If it is a Plateau project, look for a "
                    "copy or a share of it.",
                    path.toStdString());
    return salvage;
}

} // namespace plateau
