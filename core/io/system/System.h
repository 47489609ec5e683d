#pragma once

// What neither Qt nor the standard library offers for every system. Unix.cpp and Windows.cpp have the two
// versions.

#include <QFile>
#include <QLockFile>

#include <cstdio>
#include <functional>
#include <string>
#include <system_error>
#include <vector>

namespace plateau {

/// A program calls this first, so that writes fail with a message and its standard streams carry UTF-8
/// unchanged.
void prepareProcess();

/// Has large blocks of memory used again once they are freed, where they would be given back to the system. A
/// fit with many classes otherwise spends half its time in having new ones cleared. The process then stays
/// near its largest size, so this is not for one that idles.
void keepFreedMemory();

[[nodiscard]] bool isTerminal(std::FILE* stream);

/// Of the holder of a QLockFile. One on another computer is taken to live.
[[nodiscard]] bool hasProcessEnded(qint64 process, const QString& host);

/// Runs `work` with this thread's C library set to UTF-8 and the decimal point.
void inPlainLocale(const std::function<void()>& work);

/// The absolute path in UTF-8, as a C library must be given it however long it is.
[[nodiscard]] QByteArray systemPath(const QString& path);

/// Whether both exist and are one file, under whatever names.
[[nodiscard]] bool isSameFile(const QString& first, const QString& second);

/// Whether the name of the open file now leads to another.
[[nodiscard]] bool wasReplaced(const QFile& file);

/// Whether a program holds the file so that it cannot be replaced, as Excel does on Windows.
[[nodiscard]] bool isHeldOpen(const QString& path);

/// The names as they are stored, which need not be UTF-8. Qt would pass over those, and over a failure.
[[nodiscard]] std::vector<std::string> namesInFolder(const QString& folder, std::error_code& failure);

/// Reads what has arrived, where QFile would wait on a pipe for all of `size`. @return 0 at the end, -1 with
/// errno.
[[nodiscard]] qint64 readArrived(const QFile& file, char* bytes, unsigned size);

/// Waits a moment for readArrived() to have something to return.
[[nodiscard]] bool waitForArrival(const QFile& file);

/// Of a file or a folder. Not every file system can flush a folder.
void flushToDisk(const QString& path);

/// Of all the files in and below it. @return false if they may not have reached the disk.
[[nodiscard]] bool flushFolderContents(const QString& folder);

/// Gives each the other's name in one step. @return false, with nothing changed, if that cannot be done.
[[nodiscard]] bool exchangeFolders(const QString& first, const QString& second);

/// Lets those use a file or a folder who may use `project`, and nobody else. Only its owner can change that.
/// On Windows it keeps the rights of the folder that it is in.
void makeAsPrivateAs(const QString& path, const QString& project);

/// Takes the lock if it is free, with a file that only those can read who can read `project`.
[[nodiscard]] bool tryLockPrivately(QLockFile& lock, const QString& project);

} // namespace plateau
