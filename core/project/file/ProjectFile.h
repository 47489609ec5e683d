#pragma once

#include "core/data/Table.h"
#include "core/labels/Event.h"
#include "core/project/file/Database.h"

class QLockFile;

// What the files of ordinary projects and of streams have in common.

namespace plateau {

/// @throws Error if there is no file at that path.
void checkIsFile(const QString& path);

[[nodiscard]] QString lockPathOf(const QString& path);
/// Waits for a command that has the project open, but not for a window.
/// @throws Error if there is no such file, or another program keeps it open.
[[nodiscard]] std::unique_ptr<QLockFile> lockProject(const QString& path);

struct LockHolder
{
    qint64 process = 0;
    QString host;
    QString program;
};

/// Who has the project open to edit. Asking takes no lock.
[[nodiscard]] std::optional<LockHolder> lockHolder(const QString& path);
[[nodiscard]] bool isOpenInWindow(const QString& path);

/// Call before a write, which would otherwise succeed, into a file that nobody can open again.
/// @throws Error if the file is no longer where it was opened.
void checkNotMoved(const Database& database);
/// @throws Error unless the file still holds that project, with that many events.
void checkSameProject(const Database& database, const std::string& id, Revision revision);

[[nodiscard]] std::string loginName();

/// Turns the Error of a value that cannot be understood into one that names the project.
template <typename Parse>
auto understood(const Database& database, const Parse& parse)
{
    try {
        return parse();
    } catch (const Error& error) {
        database.damaged(error.what());
    }
}

/// Empty if there is no such key.
[[nodiscard]] std::string readMeta(const Database& database, std::string_view key);

template <typename T>
void writeMeta(Database& database, std::string_view key, const T& value)
{
    Statement(database, "INSERT INTO meta VALUES (?1, ?2) ON CONFLICT DO UPDATE SET value = ?2")
        .run(key, value);
}

/// Where the file or folder is now if it moved along with the project, and else where it was at the import.
[[nodiscard]] QString readPath(const Database& database, const std::string& key,
                               const QString& landmark = {});
/// Records `path`, unless it is empty, as seen from the file `project`.
void writePath(Database& database, const QString& project, const std::string& key, const QString& path);
/// The same for a file that is handed to others: readPath() can find the folder, but the file does not name
/// it.
void writeTrail(Database& database, const QString& project, const std::string& key, const QString& folder);

[[nodiscard]] std::vector<Column> readColumns(const Database& database);
void writeColumns(Database& database, std::span<const Column> columns);
void appendEvents(Database& database, std::span<const Event> events, Revision position);

} // namespace plateau
