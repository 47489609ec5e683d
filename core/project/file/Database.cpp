#include "core/project/file/Database.h"

#include "core/base/Error.h"
#include "core/io/system/System.h"
#include "core/project/file/WatchVfs.h"

#include <QFileInfo>

#include <sqlite3.h>

#include <system_error>

namespace plateau {
namespace {

/// SQLite's own handler tries ever more rarely, and so can miss every gap in a quick run of commits.
int tryAgainSoon(void* isWorker, int tries)
{
    constexpr std::chrono::milliseconds pause(2);
    // A worker can afford to wait out a long write.
    constexpr std::chrono::milliseconds workersPatience = std::chrono::seconds(30);
    sqlite3_sleep(int(pause.count()));
    return tries * pause < (isWorker != nullptr ? workersPatience : Database::patience) ? 1 : 0;
}

} // namespace

Statement::Statement(const Database& database, std::string_view sql)
    : m_database(database)
    , m_handle(nullptr, sqlite3_finalize)
{
    sqlite3_stmt* handle = nullptr;
    int code = SQLITE_OK;
    do
        code = sqlite3_prepare_v2(database.m_handle.get(), sql.data(), int(sql.size()), &handle, nullptr);
    while (database.wasOvertaken(code));
    database.check(code);
    m_handle.reset(handle);
}

bool Statement::next()
{
    int code = sqlite3_step(m_handle.get());
    while (m_database.wasOvertaken(code)) {
        sqlite3_reset(m_handle.get());
        code = SQLITE_ROW;
        for (std::size_t row = 0; row <= m_rows && code == SQLITE_ROW; ++row)
            code = sqlite3_step(m_handle.get());
    }
    m_rows = code == SQLITE_ROW ? m_rows + 1 : 0;
    if (code != SQLITE_ROW && code != SQLITE_DONE)
        m_database.check(code);
    return code == SQLITE_ROW;
}

void Statement::runWithRowOf(const Statement& source)
{
    reset();
    for (int column = 1; column < source.columnCount(); ++column)
        m_database.check(
            sqlite3_bind_value(m_handle.get(), column, sqlite3_column_value(source.m_handle.get(), column)));
    next();
}

int Statement::columnCount() const
{
    return sqlite3_column_count(m_handle.get());
}

void Statement::reset()
{
    m_rows = 0;
    sqlite3_reset(m_handle.get());
}

std::int64_t Statement::integer(int column) const
{
    return sqlite3_column_int64(m_handle.get(), column);
}

double Statement::real(int column) const
{
    return sqlite3_column_double(m_handle.get(), column);
}

std::string_view Statement::bytes(int column) const
{
    const auto* data = static_cast<const char*>(sqlite3_column_blob(m_handle.get(), column));
    if (data == nullptr)
        return "";
    return {data, std::size_t(sqlite3_column_bytes(m_handle.get(), column))};
}

void Statement::bindInteger(int index, std::int64_t value)
{
    m_database.check(sqlite3_bind_int64(m_handle.get(), index, value));
}

void Statement::bindReal(int index, double value)
{
    m_database.check(sqlite3_bind_double(m_handle.get(), index, value));
}

// SQLite takes a null pointer, which an empty view may have, for NULL.
void Statement::bindBlob(int index, std::string_view bytes)
{
    m_database.check(sqlite3_bind_blob64(m_handle.get(), index, bytes.empty() ? "" : bytes.data(),
                                         bytes.size(), SQLITE_STATIC));
}

void Statement::bindText(int index, std::string_view text)
{
    m_database.check(sqlite3_bind_text64(m_handle.get(), index, text.empty() ? "" : text.data(), text.size(),
                                         SQLITE_STATIC, SQLITE_UTF8));
}

Database::Database(const QString& path, Mode mode, const QString& shownPath)
    : m_path(shownPath.isEmpty() ? path : shownPath)
    , m_mode(mode)
    , m_handle(nullptr, sqlite3_close_v2)
{
    const int flags =
        SQLITE_OPEN_NOMUTEX |
        (mode == Mode::Read || mode == Mode::Watch ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE) |
        (mode == Mode::Create ? SQLITE_OPEN_CREATE : 0);
    sqlite3* handle = nullptr;
    // An absolute path is never taken for a URI or for ":memory:".
    const int code = sqlite3_open_v2(systemPath(path).constData(), &handle, flags,
                                     mode == Mode::Watch ? watchVfs() : nullptr);
    m_handle.reset(handle);
    check(code);

    sqlite3_busy_handler(handle, tryAgainSoon, mode == Mode::Read ? handle : nullptr);
    execute("PRAGMA trusted_schema = OFF");
    if (mode == Mode::Write) {
        execute("PRAGMA synchronous = EXTRA; PRAGMA foreign_keys = ON");
        // A file that another client has switched to a write-ahead log stays so while anyone else has it
        // open.
        if (const int result =
                sqlite3_exec(handle, "PRAGMA journal_mode = DELETE", nullptr, nullptr, nullptr);
            result != SQLITE_BUSY)
            check(result);
    }
    if (mode == Mode::Create)
        execute("PRAGMA page_size = 8192; PRAGMA journal_mode = OFF; PRAGMA synchronous = FULL");
}

void Database::execute(const char* sql)
{
    check(sqlite3_exec(m_handle.get(), sql, nullptr, nullptr, nullptr));
}

std::int64_t Database::integer(std::string_view sql) const
{
    Statement query(*this, sql);
    return query.next() ? query.integer(0) : 0;
}

void Database::transaction(const std::function<void()>& work)
{
    execute("BEGIN IMMEDIATE");
    try {
        work();
        // The folder is flushed after the journal is gone, so the change stands even if that fails.
        const int code = sqlite3_exec(m_handle.get(), "COMMIT", nullptr, nullptr, nullptr);
        if (sqlite3_extended_errcode(m_handle.get()) != SQLITE_IOERR_DIR_FSYNC)
            check(code);
    } catch (...) {
        // After some failures SQLite has rolled back already, and this one's own failure says only that.
        sqlite3_exec(m_handle.get(), "ROLLBACK", nullptr, nullptr, nullptr);
        throw;
    }
}

void Database::copyFrom(const Database& source)
{
    sqlite3_backup* backup = sqlite3_backup_init(m_handle.get(), "main", source.m_handle.get(), "main");
    if (backup == nullptr)
        check(sqlite3_errcode(m_handle.get()));
    const int code = sqlite3_backup_step(backup, -1);
    sqlite3_backup_finish(backup);
    check(code == SQLITE_DONE ? SQLITE_OK : code);
}

std::optional<bool> Database::passesCheck(const std::stop_token& stop) const
{
    const std::int64_t version = integer("PRAGMA data_version");
    const std::stop_callback interrupt(stop, [this] { sqlite3_interrupt(m_handle.get()); });
    if (stop.stop_requested())
        return std::nullopt;
    // No Statement, which would start the whole check again after each commit.
    bool isSound = false;
    const auto takeVerdict = [](void* verdict, int /*columns*/, char** values, char** /*names*/) {
        *static_cast<bool*>(verdict) = std::string_view(values[0]) == "ok";
        return 0;
    };
    const int code = sqlite3_exec(m_handle.get(), "PRAGMA quick_check(1)", takeVerdict, &isSound, nullptr);
    if (stop.stop_requested() || wasOvertaken(code))
        return std::nullopt;
    if (code != SQLITE_CORRUPT)
        check(code);
    if (m_mode == Mode::Watch && integer("PRAGMA data_version") != version)
        return std::nullopt;
    return isSound;
}

bool Database::hasMoved() const
{
    int moved = 0;
    sqlite3_file_control(m_handle.get(), "main", SQLITE_FCNTL_HAS_MOVED, &moved);
    return moved != 0;
}

void Database::damaged(std::string_view detail) const
{
    throw DamageError(
        "{} is damaged ({}). Restore it from a backup or a copy, or rescue what can still be read.",
        m_path.toStdString(), detail);
}

bool Database::wasOvertaken(int code) const
{
    return m_mode == Mode::Watch && code == SQLITE_IOERR &&
           sqlite3_extended_errcode(m_handle.get()) == overtakenCode;
}

void Database::check(int code) const
{
    if (code == SQLITE_OK)
        return;
    const std::string path = m_path.toStdString();
    const std::string_view verb = m_mode == Mode::Read || m_mode == Mode::Watch ? "read" : "write";
    const std::string detail = sqlite3_errmsg(m_handle.get());
    switch (code & 0xff) {
    case SQLITE_FULL:
        throw Error("Cannot write {}: the disk is full. Free some space and try again.", path);
    case SQLITE_BUSY:
    case SQLITE_LOCKED:
        if (m_mode == Mode::Watch)
            throw Error(
                "{} is in the middle of a write. If its program has crashed, open the project once to label.",
                path);
        throw Error("{} is locked by another program. Close that program and try again.", path);
    case SQLITE_READONLY:
    case SQLITE_PERM:
        throw Error("Cannot {} {}: the file or its folder is read-only. Make it writable and try again.",
                    verb, path);
    case SQLITE_CANTOPEN:
    case SQLITE_IOERR: {
        const int number = sqlite3_system_errno(m_handle.get());
        throw Error(
            "Cannot {} {}: {}. Check that its folder is there, can be written and has free space, and "
            "try again.",
            verb, path, number == 0 ? detail : std::generic_category().message(number));
    }
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
    case SQLITE_ERROR: // The statements are fixed, so it is the file that lacks a table or a column.
        damaged(detail);
    default:
        throw Error("Cannot {} {}: {}.", verb, path, detail);
    }
}

} // namespace plateau
