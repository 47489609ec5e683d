#pragma once

#include "core/project/chat/ChatGuesses.h"
#include "ui/session/Job.h"

namespace plateau {

class Workspace;

/// Has a chat model guess the open project's labels, while labeling goes on. It never starts by itself.
class GuessWorker final : public QObject
{
    Q_OBJECT

public:
    enum class State { Idle, Asking, Waiting, Ended };

    explicit GuessWorker(Workspace& workspace);

    [[nodiscard]] State state() const { return m_state; }
    [[nodiscard]] bool busy() const { return m_job.busy(); }
    [[nodiscard]] const GuessTally& tally() const { return m_tally; }
    /// How many items the run is to ask about.
    [[nodiscard]] std::size_t total() const { return m_total; }
    [[nodiscard]] const QString& host() const { return m_host; }
    /// Why the run ended early; empty if it did not, or was cancelled.
    [[nodiscard]] const QString& failure() const { return m_failure; }

    /// Only a user's agreement may lead here. The plan must be of the open project.
    void start(const GuessPlan& plan, const ChatService& service);
    /// The guesses so far are kept, and used.
    void cancel() { m_job.cancel(); }
    /// Forgets a run that has ended.
    void dismiss();

signals:
    void changed();

private:
    void keep(const GuessArrival& arrival);
    void finish(const QString& failure);
    void followProject();
    void enter(State state);

    Workspace& m_workspace;
    Job m_job;
    State m_state = State::Idle;
    GuessTally m_tally;
    std::size_t m_total = 0;
    QString m_host;
    QString m_failure;
    QString m_path;        ///< Of the project that the run is for.
    QString m_interrupted; ///< The same, once that project was closed or lent out during the run.
};

} // namespace plateau
