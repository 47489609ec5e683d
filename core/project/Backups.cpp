#include "core/project/Backups.h"

#include "core/io/system/System.h"
#include "core/project/file/DraftFile.h"
#include "core/project/file/Store.h"
#include "core/project/rescue/TableCopy.h"
#include "core/project/review/Search.h"

#include <QDir>
#include <QRegularExpression>
#include <QStorageInfo>
#include <QTimeZone>

#include <algorithm>

namespace plateau {
namespace {

QDir backupFolder(const QString& project)
{
    const QFileInfo file(project);
    return {(file.exists() ? file.canonicalFilePath() : file.absoluteFilePath()) + ".backups"};
}

QString shortIdOf(const Database& database)
{
    return QByteArray::fromHex(QByteArray::fromStdString(readProjectId(database))).left(4).toHex();
}

std::vector<Backup> ownBackups(const QString& project, const QString& shortId)
{
    std::vector<Backup> backups = backupsOf(project);
    std::erase_if(backups, [&](const Backup& backup) { return backup.project != shortId; });
    return backups;
}

void rollBackups(const std::vector<Backup>& backups)
{
    constexpr qint64 mostBytes = qint64(2) << 30;
    std::size_t kept = 0;
    qint64 bytes = 0;
    QDate lastDay;
    for (const Backup& backup : backups) {
        const QDate day = backup.time.toLocalTime().date();
        const qint64 size = QFileInfo(backup.path).size();
        const bool isWanted = kept < 3 || (kept < 6 && day != lastDay);
        if (kept < 2 || (isWanted && bytes + size <= mostBytes)) {
            ++kept;
            bytes += size;
            lastDay = day;
        } else {
            QFile::remove(backup.path);
        }
    }
}

void prepareBackupFolder(const QDir& folder, const QString& project)
{
    if (!folder.exists() &&
        !QDir().mkdir(folder.path(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner))
        throw Error("Cannot make {} for backups. Check that the project's folder can be written.",
                    folder.path().toStdString());
    makeAsPrivateAs(folder.path(), project);
    for (const QString& abandoned : folder.entryList({"plateau-*.part"}, QDir::Files))
        QFile::remove(folder.filePath(abandoned));
    // A backup must never take the room that the next labels need.
    constexpr qint64 spare = 32 << 20;
    if (const QStorageInfo disk(folder);
        disk.isValid() && disk.bytesAvailable() < QFileInfo(project).size() + spare)
        throw Error("There is no room for a backup in {}. Free some space.", folder.path().toStdString());
}

} // namespace

std::vector<Backup> backupsOf(const QString& project)
{
    static const QRegularExpression pattern(R"(^(\d{8})T(\d{6})Z-(\d+)-([0-9a-f]*)\.backup$)");
    const QDir folder = backupFolder(project);
    std::vector<Backup> backups;
    for (const QString& name : folder.entryList(QDir::Files, QDir::Name | QDir::Reversed)) {
        if (const QRegularExpressionMatch parts = pattern.match(name); parts.hasMatch()) {
            const QDateTime time(QDate::fromString(parts.captured(1), "yyyyMMdd"),
                                 QTime::fromString(parts.captured(2), "HHmmss"), QTimeZone::utc());
            backups.push_back(
                {folder.filePath(name), time, parts.captured(3).toULongLong(), parts.captured(4)});
        }
    }
    return backups;
}

bool backUp(const QString& project, const std::stop_token& stop, const QDateTime& now)
{
    Database source(project, Database::Mode::Read);
    const QString shortId = shortIdOf(source);
    const std::size_t events = readRevision(source);
    const QDir folder = backupFolder(project);
    const QString path = folder.filePath(QString("%1-%2-%3.backup")
                                             .arg(now.toUTC().toString("yyyyMMdd'T'HHmmss'Z'"))
                                             .arg(events)
                                             .arg(shortId));
    if (QFileInfo::exists(path))
        return true;
    prepareBackupFolder(folder, project);

    DraftFile draft(path, project);
    {
        Database copy(draft.path(), Database::Mode::Create, path);
        // Flushing a little at a time keeps the disk free for the annotator's commits.
        const auto goesOn = [&] {
            draft.flush();
            return !stop.stop_requested();
        };
        copy.execute("PRAGMA synchronous = OFF");
        if (!copyWhileInUse(source, copy, goesOn))
            return false;
        // A copy of a damaged project must not push the good ones out.
        const std::optional<bool> isSound = copy.passesCheck(stop);
        if (!isSound)
            return false;
        if (!*isSound)
            source.damaged("it fails SQLite's integrity check");
    }
    draft.flush();
    draft.publish();
    // If the clock was set back, the new one is still the one to keep.
    std::vector<Backup> backups = ownBackups(project, shortId);
    std::ranges::stable_partition(backups, [&](const Backup& backup) { return backup.path == path; });
    rollBackups(backups);
    return true;
}

bool backUpIfDue(const QString& project, const std::stop_token& stop, const QDateTime& now)
{
    constexpr qint64 interval = 5 * 60'000;
    // The project may have been made private since the last backup.
    makeAsPrivateAs(backupFolder(project).path(), project);
    makeAsPrivateAs(searchIndexPath(project), project);
    {
        const Database source(project, Database::Mode::Read);
        const std::size_t events = readRevision(source);
        const auto isFreshEnough = [&](const Backup& backup) {
            return backup.events == events || std::abs(backup.time.msecsTo(now)) < interval;
        };
        const qint64 started = source.integer("SELECT time FROM events WHERE position = 0");
        if (events == 0 || std::abs(now.toMSecsSinceEpoch() - started) < interval ||
            std::ranges::any_of(ownBackups(project, shortIdOf(source)), isFreshEnough))
            return false;
    }
    return backUp(project, stop, now);
}

bool backUpIfChanged(const QString& project, std::size_t since)
{
    {
        const Database source(project, Database::Mode::Read);
        const std::size_t events = readRevision(source);
        if (events == since ||
            std::ranges::count(ownBackups(project, shortIdOf(source)), events, &Backup::events) > 0)
            return false;
    }
    return backUp(project);
}

std::size_t logLengthOf(const QString& project)
{
    return readRevision(Database(project, Database::Mode::Read));
}

QString restoreBackup(const Backup& backup, const QString& project)
{
    const QFileInfo file(project);
    const QString stem = file.absoluteDir().filePath(file.completeBaseName() + "-restored");
    QString path = stem + ".plateau";
    for (int number = 2; QFileInfo::exists(path); ++number)
        path = stem + '-' + QString::number(number) + ".plateau";

    const Database source(backup.path, Database::Mode::Read);
    if (source.passesCheck() != true)
        source.damaged("it fails SQLite's integrity check");
    DraftFile draft(path, file.exists() ? project : backup.path);
    Database(draft.path(), Database::Mode::Create, path).copyFrom(source);
    draft.publish();
    return path;
}

} // namespace plateau
