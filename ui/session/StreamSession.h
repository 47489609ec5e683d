#pragma once

#include "core/project/stream/StreamProject.h"

#include <QTimer>

namespace plateau {

/// Moves an open stream along in slices of a few milliseconds, so that the window never waits. After each
/// question items pass slowly enough to be seen, and then ever faster.
class StreamSession final : public QObject
{
    Q_OBJECT

public:
    explicit StreamSession(std::unique_ptr<StreamProject> project);

    [[nodiscard]] const StreamProject& project() const { return *m_project; }
    [[nodiscard]] bool paused() const { return m_paused; }
    /// Why the last step failed; empty if it did not. Nothing moves until one succeeds.
    [[nodiscard]] const QString& problem() const { return m_problem; }
    /// Whether that step was the user's, rather than the reading of more items.
    [[nodiscard]] bool answerFailed() const { return bool(m_failedEdit); }

    void setPaused(bool paused);
    void label(ClassId id);
    void skip();
    void undo();
    void redo();
    void retry();
    /// @throws Error.
    void saveAs(const QString& path);

signals:
    void changed();

private:
    using Edit = std::function<void(StreamProject&)>;

    bool attempt(const Edit& step);
    void edit(const Edit& change);
    void advance();

    std::unique_ptr<StreamProject> m_project;
    QTimer m_timer;
    double m_pace = 1; ///< The items in the next slice.
    bool m_paused = false;
    QString m_problem;
    Edit m_failedEdit;
};

} // namespace plateau
