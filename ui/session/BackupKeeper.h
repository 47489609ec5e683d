#pragma once

#include "ui/session/Job.h"

namespace plateau {

/// Backs the open project up on a worker, whenever a backup is due.
class BackupKeeper final : public QObject
{
    Q_OBJECT

public:
    explicit BackupKeeper(QObject* parent);

    /// Starts a backup of the project that it leaves, if that has changed. @param path empty for none.
    void follow(const QString& path);
    /// Looks now whether one is due, as it does by itself twice a minute.
    void check();
    [[nodiscard]] bool busy() const { return m_job.busy() || m_partings > 0; }

signals:
    /// Once for each cause, however often it recurs.
    void failed(const QString& message);

private:
    QString m_path;
    std::size_t m_eventsAtOpening = 0;
    int m_partings = 0; ///< The backups under way of projects that it has left.
    QString m_reported;
    QTimer m_timer;
    Job m_job;
};

} // namespace plateau
