#pragma once

#include <QDateTime>
#include <QString>

#include <stop_token>
#include <vector>

// Rolling copies of a project, in the folder NAME.plateau.backups beside it. These functions take the
// project's path and only read that file, so they may run on any thread while it is open. Whoever has it open
// calls backUpIfDue(): the window on a worker, about twice a minute, and commands after they label.

namespace plateau {

struct Backup
{
    QString path;
    QDateTime time;
    std::size_t events = 0; ///< The length of its log.
    QString project;        ///< The start of its project's id, as a name may be used again.
};

/// Newest first. It needs nothing of the project file, which may be damaged or gone.
[[nodiscard]] std::vector<Backup> backupsOf(const QString& project);

/// Makes a backup, checks it, and deletes older ones: the newest three stay, and the last of each of three
/// days before them, as far as they fit in 2 GB. The newest two always stay.
/// It holds the project's lock for a megabyte at a time, and labeling goes on meanwhile.
/// @return false, with nothing changed, if the features were replaced meanwhile or a stop was requested.
/// @throws Error if the project is damaged, or the copy cannot be written or would nearly fill the disk.
bool backUp(const QString& project, const std::stop_token& stop = {},
            const QDateTime& now = QDateTime::currentDateTimeUtc());

/// Calls backUp() if the log has changed since the last backup, and that is five minutes old. The first is
/// due five minutes after the log's first event.
bool backUpIfDue(const QString& project, const std::stop_token& stop = {},
                 const QDateTime& now = QDateTime::currentDateTimeUtc());

/// For closing: calls backUp() unless the log still has the length `since`, or a backup has all of it.
bool backUpIfChanged(const QString& project, std::size_t since);
[[nodiscard]] std::size_t logLengthOf(const QString& project);

/// Copies the backup to a new project beside `project`, which is left as it is.
/// @return its path: NAME-restored.plateau, numbered if that is taken.
/// @throws Error if the backup is damaged, or the copy cannot be written.
[[nodiscard]] QString restoreBackup(const Backup& backup, const QString& project);

} // namespace plateau
