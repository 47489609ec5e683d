#include "core/project/file/ProjectFile.h"

#include "core/io/system/System.h"
#include "core/project/file/Store.h"

#include <QCoreApplication>
#include <QCryptographicHash>
#include <QDeadlineTimer>
#include <QDir>
#include <QFileInfo>
#include <QLockFile>
#include <QThread>

#include <algorithm>

namespace plateau {
namespace {

/// Recognises a folder's name without telling it.
QString disguised(const Database& database, const QString& name)
{
    const QByteArray salted = QByteArray::fromStdString(readProjectId(database)) + name.toUtf8();
    return QCryptographicHash::hash(salted, QCryptographicHash::Sha256).left(8).toHex();
}

/// Follows as much of the trail's end as leads to `landmark`, so the folder may also lie beside the project.
QString followTrail(const Database& database, const QDir& start, QStringList trail, const QString& landmark)
{
    for (; !trail.isEmpty(); trail.removeFirst()) {
        QDir folder = start;
        const auto takes = [&](const QString& step) {
            return std::ranges::any_of(folder.entryList(QDir::Dirs | QDir::Hidden), [&](const QString& name) {
                return disguised(database, name) == step && folder.cd(name);
            });
        };
        if (std::ranges::all_of(trail, takes) && (folder.exists(landmark) || !start.exists(landmark)))
            return folder.path();
    }
    return start.path();
}

} // namespace

void checkIsFile(const QString& path)
{
    if (!QFileInfo::exists(path))
        throw Error("There is no project at {}. Check the name, or make a new project.", path.toStdString());
    if (!QFileInfo(path).isFile())
        throw Error("{} is not a Plateau project. Choose a .plateau file.", path.toStdString());
}

QString lockPathOf(const QString& path)
{
    return QFileInfo(path).canonicalFilePath() + ".lock";
}

std::unique_ptr<QLockFile> lockProject(const QString& path)
{
    checkIsFile(path);
    auto lock = std::make_unique<QLockFile>(lockPathOf(path));
    // However old a lock is, it holds for as long as its process lives.
    lock->setStaleLockTime(0);
    // A process that is killed between making its lock and writing to it leaves one that names nobody.
    const auto isBlank = [&] {
        return QFileInfo::exists(lock->fileName()) && QFileInfo(lock->fileName()).size() == 0;
    };
    constexpr int blankTries = 100;
    constexpr unsigned long pauseMilliseconds = 5;
    QDeadlineTimer deadline(Database::patience);
    LockHolder holder;
    for (int blank = 0; !tryLockPrivately(*lock, path); QThread::msleep(pauseMilliseconds)) {
        if (lock->error() != QLockFile::LockFailedError)
            throw Error("Cannot open {}: its folder is read-only or full. Copy the project to a folder that "
                        "can be written.",
                        path.toStdString());
        blank = isBlank() ? blank + 1 : 0;
        if (blank == blankTries)
            lock->removeStaleLockFile();
        // In a queue of writers, each one ahead has its time.
        if (const std::optional<LockHolder> now = lockHolder(path); now && now->process != holder.process) {
            holder = *now;
            deadline.setRemainingTime(Database::patience);
        }
        if (deadline.hasExpired() || isOpenInWindow(path) ||
            holder.process == QCoreApplication::applicationPid())
            throw Error("{} is already open in another Plateau window or command (process {} on {}). Close "
                        "it there first. If it is open nowhere, delete {}.",
                        path.toStdString(), holder.process, holder.host.toStdString(),
                        lock->fileName().toStdString());
    }
    return lock;
}

std::optional<LockHolder> lockHolder(const QString& path)
{
    LockHolder holder;
    if (!QLockFile(lockPathOf(path)).getLockInfo(&holder.process, &holder.host, &holder.program))
        return std::nullopt;
    if (hasProcessEnded(holder.process, holder.host))
        return std::nullopt;
    return holder;
}

bool isOpenInWindow(const QString& path)
{
    const std::optional<LockHolder> holder = lockHolder(path);
    return holder && holder->program == "plateau";
}

void checkNotMoved(const Database& database)
{
    if (database.hasMoved())
        throw Error(
            "{} was deleted, moved or replaced while it was open, so nothing more can be saved in it. "
            "Put it back and try again, or save the project under another name.",
            database.path().toStdString());
}

void checkSameProject(const Database& database, const std::string& id, Revision revision)
{
    if (readProjectId(database) != id || readRevision(database) != revision)
        throw Error("{} was replaced or changed by another program while it was open. Close the project and "
                    "open it again.",
                    database.path().toStdString());
}

std::string loginName()
{
    return qEnvironmentVariable("USER", qEnvironmentVariable("USERNAME", QDir::home().dirName()))
        .toStdString();
}

std::string readMeta(const Database& database, std::string_view key)
{
    Statement query(database, "SELECT value FROM meta WHERE key = ?");
    return query.bind(key).next() ? std::string(query.bytes(0)) : std::string();
}

QString readPath(const Database& database, const std::string& key, const QString& landmark)
{
    const QString absolute = QString::fromStdString(readMeta(database, key + "_absolute"));
    const QDir folder = QFileInfo(QFileInfo(database.path()).canonicalFilePath()).dir();
    const QString stored = QString::fromStdString(readMeta(database, key));
    if (absolute.isEmpty() && stored.isEmpty()) {
        const QString trail = QString::fromStdString(readMeta(database, key + "_trail"));
        return trail.isEmpty()
                   ? QString()
                   : followTrail(database, folder, trail.split('/'), landmark.isEmpty() ? "." : landmark);
    }
    const QString relative = QDir::cleanPath(folder.filePath(stored));
    const auto isThere = [&](const QString& path) {
        return QFileInfo::exists(landmark.isEmpty() ? path : QDir(path).filePath(landmark));
    };
    return !isThere(relative) && !absolute.isEmpty() && isThere(absolute) ? absolute : relative;
}

void writePath(Database& database, const QString& project, const std::string& key, const QString& path)
{
    if (path.isEmpty())
        return;
    const QDir folder(QFileInfo(project).absoluteDir().canonicalPath());
    writeMeta(database, key, folder.relativeFilePath(path).toStdString());
    writeMeta(database, key + "_absolute", path.toStdString());
}

void writeTrail(Database& database, const QString& project, const std::string& key, const QString& folder)
{
    QStringList trail = QDir(QFileInfo(project).absoluteDir().canonicalPath())
                            .relativeFilePath(folder)
                            .split('/', Qt::SkipEmptyParts);
    for (QString& step : trail)
        step = disguised(database, step);
    writeMeta(database, key + "_trail", trail.join('/').toStdString());
}

std::vector<Column> readColumns(const Database& database)
{
    std::vector<Column> columns;
    Statement query(database, "SELECT name, role, decimal_comma FROM columns ORDER BY position");
    while (query.next()) {
        const Role role = understood(database, [&] { return roleNamed(query.bytes(1)); });
        columns.push_back({std::string(query.bytes(0)), role, query.integer(2) != 0});
    }
    return columns;
}

void writeColumns(Database& database, std::span<const Column> columns)
{
    Statement addColumn(database, "INSERT INTO columns VALUES (?, ?, ?, ?)");
    for (std::size_t position = 0; position < columns.size(); ++position) {
        const Column& column = columns[position];
        addColumn.run(position, column.name, roleName(column.role), column.decimalComma);
    }
}

void appendEvents(Database& database, std::span<const Event> events, Revision position)
{
    Statement add(database,
                  "INSERT INTO events (position, kind, item, target, text, reason, annotator, time, "
                  "continues, origin) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
    for (const Event& event : events) {
        add.run(position++, eventKindName(event.kind), event.item, event.target, event.text,
                reasonName(event.reason), event.annotator, event.time, event.continues, event.origin);
    }
}

} // namespace plateau
