#include "core/io/system/System.h"

#ifdef Q_OS_WIN

#include <QDirIterator>
#include <QThread>

#include <array>
#include <cerrno>
#include <memory>
#include <optional>

#include <fcntl.h>
#include <io.h>
#include <qt_windows.h>

#ifdef __MINGW32__
#include <cxxabi.h>
#endif

namespace plateau {
namespace {

using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;

std::wstring widePath(const QString& path)
{
    return QString::fromUtf8(systemPath(path)).toStdWString();
}

/// It keeps nobody else from the file.
Handle openHandle(const QString& path, DWORD access)
{
    const HANDLE handle =
        CreateFileW(widePath(path).c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                    nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    return {handle == INVALID_HANDLE_VALUE ? nullptr : handle, CloseHandle};
}

HANDLE handleOf(int descriptor)
{
    return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor));
}

std::optional<std::array<DWORD, 3>> identityOf(const QString& path)
{
    BY_HANDLE_FILE_INFORMATION file{};
    const Handle handle = openHandle(path, 0);
    if (!handle || !GetFileInformationByHandle(handle.get(), &file))
        return std::nullopt;
    return std::array{file.dwVolumeSerialNumber, file.nFileIndexHigh, file.nFileIndexLow};
}

#ifdef __MINGW32__
/// As a thread ends, MinGW frees its thread-local variables and runs their destructors, in the order in which
/// each of those services was first used. The destructors must come first.
[[gnu::constructor(101)]] void startThreadDestructors()
{
    abi::__cxa_thread_atexit([](void* /*object*/) {}, nullptr, nullptr);
}
#endif

} // namespace

void prepareProcess()
{
    for (std::FILE* stream : {stdin, stdout, stderr}) {
        const HANDLE handle = handleOf(_fileno(stream));
        if (DWORD mode = 0; !GetConsoleMode(handle, &mode))
            _setmode(_fileno(stream), _O_BINARY);
        else if (stream != stdin)
            SetConsoleMode(handle, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
    // The console outlives the program.
    static const UINT input = GetConsoleCP();
    static const UINT output = GetConsoleOutputCP();
    SetConsoleCP(CP_UTF8);
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] {
        std::fflush(nullptr);
        SetConsoleCP(input);
        SetConsoleOutputCP(output);
    });
}

void keepFreedMemory() {}

bool isTerminal(std::FILE* stream)
{
    DWORD mode = 0;
    return GetConsoleMode(handleOf(_fileno(stream)), &mode);
}

bool hasProcessEnded(qint64 process, const QString& host)
{
    if (host != qEnvironmentVariable("COMPUTERNAME"))
        return false;
    const Handle handle(OpenProcess(SYNCHRONIZE, FALSE, DWORD(process)), CloseHandle);
    return handle ? WaitForSingleObject(handle.get(), 0) == WAIT_OBJECT_0
                  : GetLastError() != ERROR_ACCESS_DENIED;
}

void inPlainLocale(const std::function<void()>& work)
{
    // Qt leaves the C library's locale alone here, and the manifest asks for UTF-8.
    work();
}

QByteArray systemPath(const QString& path)
{
    // The limit is 260 characters, and SQLite adds to the name for its journal.
    constexpr qsizetype longestPlain = 240;
    const QString whole = QDir::toNativeSeparators(QFileInfo(path).absoluteFilePath());
    if (whole.size() <= longestPlain)
        return whole.toUtf8();
    return (whole.startsWith(R"(\\)") ? R"(\\?\UNC)" + whole.mid(1) : R"(\\?\)" + whole).toUtf8();
}

bool isSameFile(const QString& first, const QString& second)
{
    const auto identity = identityOf(first);
    return identity && identity == identityOf(second);
}

bool wasReplaced(const QFile& /*file*/)
{
    // Nobody can take the name of a file that QFile has open.
    return false;
}

bool isHeldOpen(const QString& path)
{
    return !openHandle(path, DELETE) && GetLastError() == ERROR_SHARING_VIOLATION;
}

std::vector<std::string> namesInFolder(const QString& folder, std::error_code& failure)
{
    std::vector<std::string> names;
    WIN32_FIND_DATAW entry{};
    const HANDLE search = FindFirstFileW(widePath(folder + "/*").c_str(), &entry);
    if (search == INVALID_HANDLE_VALUE) {
        if (GetLastError() != ERROR_FILE_NOT_FOUND)
            failure.assign(int(GetLastError()), std::system_category());
        return names;
    }
    do {
        if (const QString name = QString::fromWCharArray(entry.cFileName); name != "." && name != "..")
            names.push_back(name.toStdString());
    } while (FindNextFileW(search, &entry));
    FindClose(search);
    return names;
}

qint64 readArrived(const QFile& file, char* bytes, unsigned size)
{
    // The C library may never read on past an end that it has once met.
    DWORD count = 0;
    if (ReadFile(handleOf(file.handle()), bytes, size, &count, nullptr) ||
        GetLastError() == ERROR_BROKEN_PIPE)
        return count;
    errno = EIO;
    return -1;
}

bool waitForArrival(const QFile& file)
{
    // A pipe cannot be waited for. If it cannot be looked into either, it has ended or is a file.
    for (int look = 0; look < 20; ++look) {
        DWORD arrived = 0;
        if (!PeekNamedPipe(handleOf(file.handle()), nullptr, 0, nullptr, &arrived, nullptr) || arrived > 0)
            return true;
        QThread::msleep(10);
    }
    return false;
}

void flushToDisk(const QString& path)
{
    if (const Handle handle = openHandle(path, GENERIC_WRITE))
        FlushFileBuffers(handle.get());
}

bool flushFolderContents(const QString& folder)
{
    for (QDirIterator files(folder, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
         files.hasNext();) {
        // The copy of a read-only picture cannot be opened for this.
        if (const Handle handle = openHandle(files.next(), GENERIC_WRITE);
            handle && !FlushFileBuffers(handle.get()))
            return false;
    }
    return true;
}

bool exchangeFolders(const QString& /*first*/, const QString& /*second*/)
{
    return false;
}

void makeAsPrivateAs(const QString& /*path*/, const QString& /*project*/) {}

bool tryLockPrivately(QLockFile& lock, const QString& /*project*/)
{
    return lock.tryLock(0);
}

} // namespace plateau

#endif
