#pragma once

#include "core/project/Learner.h"
#include "ui/session/Mailbox.h"

#include <QObject>

#include <memory>
#include <thread>

namespace plateau {

/// Runs the rounds that are due on a worker thread. Its signals arrive on the thread that owns it.
/// Destroying it cancels the work, and nothing arrives afterwards.
class Trainer final : public QObject
{
    Q_OBJECT

public:
    explicit Trainer(std::shared_ptr<Learner> learner);

    /// True from start() until finished().
    [[nodiscard]] bool busy() const { return m_busy; }

    /// Must not be called while busy(). It calls `takeSnapshot` a moment later, so that the copying of a
    /// large project does not delay the painting of the next item.
    void start(std::function<Snapshot()> takeSnapshot);

signals:
    /// Comes before the round's roundReady(), which waits for the stopping rules.
    void ranked(const std::vector<plateau::Question>& ranking);
    void roundReady(const std::shared_ptr<const plateau::Round>& round);
    void progressed(const QString& stage, int percent);
    /// @param problem empty if every round ran.
    void finished(const QString& problem);

private:
    void run(const std::stop_token& stop, Snapshot snapshot);

    std::shared_ptr<Learner> m_learner;
    bool m_busy = false;
    Mailbox m_mailbox;
    std::jthread m_worker; ///< Last, so that it is joined before the other members go.
};

} // namespace plateau
