#pragma once

#include "core/base/Progress.h"

#include <QPointer>
#include <QTimer>

#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <type_traits>

class QDialog;
class QThread;

namespace plateau {

/// Runs `step`. @return why it failed, in words for the user; empty if it did not.
[[nodiscard]] QString failureOf(const std::function<void()>& step);

/// Does long work on another thread, one piece at a time. Only the newest piece counts, as for a search. It
/// ends with exactly one of `done`, failed() and cancelled(), and then finished(), all on the GUI thread.
///
///     m_job.run([path](const Progress& progress) { return readSource(path, {}, progress); },
///               [this](Source source) { show(std::move(source)); });
///
/// Deleting a job, or its owner, cancels the work and waits for it; nothing is delivered then. An owner's
/// members may be gone by that time, so `work` must own what it uses.
class Job final : public QObject
{
    Q_OBJECT

public:
    explicit Job(QObject* owner = nullptr);
    ~Job() override;

    /// Takes the place of earlier work, without waiting for that to end.
    /// @param work takes a `const Progress&`, and may return a move-only value or nothing.
    /// @param done takes that value. It may throw Error, which is delivered as failed().
    /// @param interrupt false lets earlier work finish first, where this needs what it leaves.
    template <typename Work, typename Done>
    void run(Work work, Done done, bool interrupt = true)
    {
        using Result = std::invoke_result_t<Work&, const Progress&>;
        if constexpr (std::is_void_v<Result>) {
            queue(std::move(work), std::move(done), interrupt);
        } else {
            const auto result = std::make_shared<std::optional<Result>>();
            queue([result, work = std::move(work)](
                      const Progress& progress) mutable { result->emplace(work(progress)); },
                  [result, done = std::move(done)]() mutable { done(std::move(**result)); }, interrupt);
        }
    }

    /// A job for this work alone, which deletes itself once it has finished.
    template <typename Work, typename Done>
    static Job* start(QObject* owner, Work work, Done done)
    {
        auto* job = new Job(owner);
        connect(job, &Job::finished, job, &QObject::deleteLater);
        job->run(std::move(work), std::move(done));
        return job;
    }

    /// For the work to hand over early results: runs `action` on the GUI thread, in order and before `done`.
    void post(std::function<void()> action);

    /// Whether a result is still to come.
    [[nodiscard]] bool busy() const { return m_wanted || m_next; }
    /// Asks the work to stop. Work that completes all the same is still delivered, as it has had its effect.
    void cancel();
    /// The same, but nothing more is delivered.
    void abandon();
    /// The same, and the work has ended when this returns.
    void abandonAndWait();

    /// If the work takes more than a moment, shows a progress bar and Cancel, modal to `window`.
    void showProgress(QWidget* window, const QString& title);

signals:
    void progressed(const QString& stage, double fraction);
    void failed(const QString& message);
    void cancelled();
    void finished();
    void posted(QPrivateSignal);

private:
    struct Piece;

    void queue(std::function<void(const Progress&)> work, std::function<void()> done, bool interrupt);
    void startNext();
    void runPosted();
    void poll();
    void deliver();

    std::unique_ptr<Piece> m_running;
    std::unique_ptr<Piece> m_next;    ///< Waits for the running one to end.
    std::unique_ptr<QThread> m_ended; ///< Deleting it at once might wait for its last steps.
    bool m_wanted = false;            ///< Whether the running piece is to be delivered.
    QPointer<QDialog> m_dialog;
    QTimer m_poll; ///< Polling keeps work that reports a million steps from flooding the event queue.

    /// Guards the rest. A queued call would do for post(), but behind a lock that the thread sanitizer cannot
    /// see.
    std::mutex m_mutex;
    std::deque<std::function<void()>> m_posted;
    std::string m_stage;
    std::optional<double> m_fraction; ///< Set if there is news.
};

} // namespace plateau
