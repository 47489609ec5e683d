#pragma once

#include "ui/session/Job.h"

namespace plateau {

/// Backs the open project up on a worker, whenever a backup is due.
class BackupKeeper final : public QObject
{
    Q_OBJECT

public:
    explicit BackupKeeper(QObject* parent);

    /// Backs up the project that it leaves, if that has changed. @param path empty for none.
    void follow(const QString& path);
    /// Looks now whether one is due, as it does by itself twice a minute.
    void check();
    [[nodiscard]] bool busy() const { return m_job.busy(); }

signals:
    /// Once for each cause, however often it recurs.
    void failed(const QString& message);

private:
    QString m_path;
    std::size_t m_eventsAtOpening = 0;
    QString m_reported;
    QTimer m_timer;
    Job m_job;
};

} // namespace plateau
