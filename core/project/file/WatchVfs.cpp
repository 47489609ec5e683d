#include "core/project/file/WatchVfs.h"

#include <sqlite3.h>

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <optional>

namespace plateau {

const int overtakenCode = SQLITE_IOERR_DATA;

namespace {

/// Follows the system's own file object in the same block of memory.
struct WatchedFile
{
    sqlite3_io_methods methods;
    const sqlite3_io_methods* system;
    const char* journal;
    std::optional<std::uint32_t> commits; ///< When the read began; nothing between reads.
};

sqlite3_vfs& systemVfs()
{
    static sqlite3_vfs* const system = sqlite3_vfs_find(nullptr);
    return *system;
}

WatchedFile& watchedPart(sqlite3_file* file)
{
    return *reinterpret_cast<WatchedFile*>(reinterpret_cast<char*>(file) + systemVfs().szOsFile);
}

/// The header's count of commits; nothing while one is under way. A writer changes the file only while its
/// journal begins with a byte that is not 0, and raises the count before it removes the journal.
std::optional<std::uint32_t> settledCommits(sqlite3_file* file)
{
    constexpr sqlite3_int64 countOffset = 24;
    const WatchedFile& watched = watchedPart(file);
    std::uint32_t count = 0;
    if (std::ifstream(std::filesystem::path(reinterpret_cast<const char8_t*>(watched.journal)),
                      std::ios::binary)
                .get() > 0 ||
        watched.system->xRead(file, &count, sizeof count, countOffset) != SQLITE_OK)
        return std::nullopt;
    return count;
}

int beginWatchedRead(sqlite3_file* file, int /*level*/)
{
    return (watchedPart(file).commits = settledCommits(file)) ? SQLITE_OK : SQLITE_BUSY;
}

int endWatchedRead(sqlite3_file* file, int /*level*/)
{
    watchedPart(file).commits.reset();
    return SQLITE_OK;
}

int readWatched(sqlite3_file* file, void* bytes, int count, sqlite3_int64 offset)
{
    const WatchedFile& watched = watchedPart(file);
    const int code = watched.system->xRead(file, bytes, count, offset);
    return watched.commits && settledCommits(file) != watched.commits ? overtakenCode : code;
}

int openWatched(sqlite3_vfs* /*vfs*/, const char* name, sqlite3_file* file, int flags, int* granted)
{
    const int code = systemVfs().xOpen(&systemVfs(), name, file, flags, granted);
    if (code != SQLITE_OK || (flags & SQLITE_OPEN_MAIN_DB) == 0)
        return code;
    // Another client may have switched the file to a write-ahead log. SQLite's own readers of such a file
    // hold no writer up.
    constexpr sqlite3_int64 formatOffset = 18;
    constexpr char writeAheadFormat = 2;
    char format = 0;
    if (file->pMethods->xRead(file, &format, 1, formatOffset) == SQLITE_OK && format == writeAheadFormat)
        return code;
    auto* watched = new (&watchedPart(file))
        WatchedFile{*file->pMethods, file->pMethods, sqlite3_filename_journal(name), {}};
    watched->methods.iVersion = 1; // No mapping, which would pass the check by.
    watched->methods.xLock = beginWatchedRead;
    watched->methods.xUnlock = endWatchedRead;
    watched->methods.xRead = readWatched;
    file->pMethods = &watched->methods;
    return code;
}

/// A journal is its writer's business, and must never be rolled back from here.
int findNoJournal(sqlite3_vfs* /*vfs*/, const char* /*name*/, int /*flags*/, int* found)
{
    *found = 0;
    return SQLITE_OK;
}

} // namespace

const char* watchVfs()
{
    static sqlite3_vfs vfs = [] {
        sqlite3_vfs own = systemVfs();
        own.zName = "plateau-watch";
        own.szOsFile += int(sizeof(WatchedFile));
        own.xOpen = openWatched;
        own.xAccess = findNoJournal;
        return own;
    }();
    [[maybe_unused]] static const int registered = sqlite3_vfs_register(&vfs, 0);
    return vfs.zName;
}

} // namespace plateau
