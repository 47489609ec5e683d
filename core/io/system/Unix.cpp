#include "core/io/system/System.h"

#ifdef Q_OS_UNIX

#include <QFileInfo>
#include <QScopeGuard>
#include <QSysInfo>

#include <cerrno>
#include <clocale>
#include <csignal>
#include <filesystem>
#include <mutex>

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif
#ifdef Q_OS_MACOS
#include <xlocale.h>
#endif

namespace plateau {

void prepareProcess()
{
    // Past a limit on file size, a write should fail with a message, as it does on a full disk.
    std::signal(SIGXFSZ, SIG_IGN);
}

void keepFreedMemory()
{
#ifdef __GLIBC__
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, 1 << 30);
#endif
}

bool isTerminal(std::FILE* stream)
{
    return ::isatty(fileno(stream)) != 0;
}

bool hasProcessEnded(qint64 process, const QString& host)
{
    return host == QSysInfo::machineHostName() && ::kill(pid_t(process), 0) != 0 && errno == ESRCH;
}

void inPlainLocale(const std::function<void()>& work)
{
    locale_t plain = nullptr;
    for (const char* name : {"C.UTF-8", "UTF-8", "C"})
        plain = plain ? plain : newlocale(LC_CTYPE_MASK, name, nullptr);
    const auto restore = qScopeGuard([plain, previous = uselocale(plain)] {
        uselocale(previous);
        if (plain)
            freelocale(plain);
    });
    work();
}

QByteArray systemPath(const QString& path)
{
    return QFile::encodeName(QFileInfo(path).absoluteFilePath());
}

bool isSameFile(const QString& first, const QString& second)
{
    std::error_code missing;
    return std::filesystem::equivalent(QFile::encodeName(first).constData(),
                                       QFile::encodeName(second).constData(), missing);
}

bool wasReplaced(const QFile& file)
{
    struct stat opened = {};
    struct stat named = {};
    return ::fstat(file.handle(), &opened) == 0 && ::stat(QFile::encodeName(file.fileName()), &named) == 0 &&
           opened.st_ino != named.st_ino;
}

bool isHeldOpen(const QString& /*path*/)
{
    return false;
}

std::vector<std::string> namesInFolder(const QString& folder, std::error_code& failure)
{
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(systemPath(folder).constData(), failure))
        names.push_back(entry.path().filename());
    return names;
}

qint64 readArrived(const QFile& file, char* bytes, unsigned size)
{
    return ::read(file.handle(), bytes, size);
}

bool waitForArrival(const QFile& file)
{
    pollfd request{file.handle(), POLLIN, 0};
    return ::poll(&request, 1, 200) > 0;
}

void flushToDisk(const QString& path)
{
    const int descriptor = ::open(QFile::encodeName(path).constData(), O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) {
        ::fsync(descriptor);
        ::close(descriptor);
    }
}

bool flushFolderContents([[maybe_unused]] const QString& folder)
{
#ifdef Q_OS_LINUX
    const int descriptor = ::open(QFile::encodeName(folder).constData(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    const auto close = qScopeGuard([descriptor] { ::close(descriptor); });
    return ::syncfs(descriptor) == 0;
#else
    ::sync();
    return true;
#endif
}

bool exchangeFolders([[maybe_unused]] const QString& first, [[maybe_unused]] const QString& second)
{
#ifdef Q_OS_LINUX
    return ::renameat2(AT_FDCWD, QFile::encodeName(first).constData(), AT_FDCWD,
                       QFile::encodeName(second).constData(), RENAME_EXCHANGE) == 0;
#else
    return false;
#endif
}

void makeAsPrivateAs(const QString& path, const QString& project)
{
    const QByteArray name = QFile::encodeName(path);
    struct stat wanted = {};
    struct stat present = {};
    if (::stat(QFile::encodeName(project).constData(), &wanted) != 0 ||
        ::lstat(name.constData(), &present) != 0 || S_ISLNK(present.st_mode))
        return;
    mode_t mode = (wanted.st_mode & (S_IRGRP | S_IWGRP | S_IROTH | S_IWOTH)) | S_IRUSR | S_IWUSR;
    // What the project grants its group must not go to another group.
    if (present.st_gid != wanted.st_gid && ::chown(name.constData(), uid_t(-1), wanted.st_gid) != 0)
        mode &= ~mode_t(S_IRWXG);
    // Whoever may read a folder may enter it.
    if (S_ISDIR(present.st_mode))
        mode |= (mode & (S_IRUSR | S_IRGRP | S_IROTH)) >> 2;
    ::chmod(name.constData(), mode);
}

bool tryLockPrivately(QLockFile& lock, const QString& project)
{
    // QLockFile takes no permissions, so they are held down by the process's mask for that moment.
    static std::mutex oneAtATime;
    const std::scoped_lock turn(oneAtATime);
    constexpr mode_t allButOwner = S_IRWXG | S_IRWXO;
    const mode_t before = ::umask(allButOwner);
    const auto restore = qScopeGuard([before] { ::umask(before); });
    const QFileInfo file(project);
    ::umask(before | (file.permission(QFile::ReadGroup) ? 0 : S_IRWXG) |
            (file.permission(QFile::ReadOther) ? 0 : S_IRWXO));
    return lock.tryLock(0);
}

} // namespace plateau

#endif
