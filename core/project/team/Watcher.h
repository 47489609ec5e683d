#pragma once

#include "core/project/Learner.h"
#include "core/project/Project.h"
#include "core/project/stream/StreamProject.h"

#include <QByteArray>

namespace plateau {

/// Follows a project of either kind that another program may be labeling. Use it from one thread at a time.
class Watcher
{
public:
    explicit Watcher(QString path);

    /// Takes in what has been committed since the last call. It trains by itself, in memory, unless a window
    /// has the project open and so does that. After a failure, it can be called again.
    /// @return whether anything has changed.
    /// @throws Error, Cancelled.
    bool follow(const Progress& progress = {});

    /// After a follow(), one of the two is set.
    [[nodiscard]] const Project* pool() const { return m_pool.get(); }
    [[nodiscard]] const StreamProject* stream() const { return m_stream.get(); }

private:
    void read();

    QString m_path;
    QByteArray m_header; ///< SQLite changes it with every commit.
    bool m_hasJustRead = false;
    std::unique_ptr<Project> m_pool;
    std::unique_ptr<StreamProject> m_stream;
    std::unique_ptr<Learner> m_learner;
};

} // namespace plateau
