#pragma once

#include "ui/session/Job.h"

namespace plateau {

/// Background work of which only the newest request counts, as for a search. One Job runs at a time, and the
/// caller never waits for an outdated one to end.
class LatestJob final : public QObject
{
    Q_OBJECT

public:
    using QObject::QObject;

    /// As Job::start(). @param interrupt false lets earlier work finish first, where this needs what it
    /// leaves.
    template <typename Work, typename Done>
    void run(Work work, Done done, bool interrupt = true)
    {
        queue(
            [this, work = std::move(work), done = std::move(done)] {
                return Job::start(this, work, [this, done](auto&& result) {
                    if (std::exchange(m_wanted, false))
                        done(std::forward<decltype(result)>(result));
                });
            },
            interrupt);
    }

    /// Nothing is delivered after this.
    void cancel();
    /// Whether a result is still to come.
    [[nodiscard]] bool busy() const { return m_wanted || m_next; }

signals:
    void progressed(const QString& stage, double fraction);
    void failed(const QString& message);

private:
    void queue(std::function<Job*()> start, bool interrupt);
    void startNext();

    Job* m_job = nullptr;
    std::function<Job*()> m_next;
    bool m_wanted = false; ///< The result of m_job is.
};

} // namespace plateau
