#pragma once

#include "core/base/Progress.h"

#include <QObject>
#include <QPointer>

#include <functional>
#include <memory>
#include <optional>
#include <type_traits>

class QDialog;
class QThread;

namespace plateau {

/// One piece of long work on a thread of its own. It ends with exactly one of `done`, failed() and
/// cancelled(), on the GUI thread, then emits finished() and deletes itself.
///
///     Job* job = Job::start(this, [path](const Progress& progress) { return readSource(path, {}, progress);
///     },
///                           [this](Source source) { show(std::move(source)); });
///     job->showProgress(this, tr("Reading"));
///     connect(job, &Job::failed, this, &Page::showError);
///
/// Deleting a job, or its owner, cancels the work and waits for it; nothing is delivered then. An owner's
/// members are gone by that time, so `work` must own what it uses.
class Job : public QObject
{
    Q_OBJECT

public:
    /// @param work takes a `const Progress&`, and may return a move-only value or nothing.
    /// @param done takes that value. It may throw Error, which is delivered as failed().
    template <typename Work, typename Done>
    static Job* start(QObject* owner, Work work, Done done)
    {
        using Result = std::invoke_result_t<Work&, const Progress&>;
        if constexpr (std::is_void_v<Result>) {
            return new Job(owner, std::move(work), std::move(done));
        } else {
            const auto result = std::make_shared<std::optional<Result>>();
            return new Job(
                owner,
                [result, work = std::move(work)](const Progress& progress) mutable {
                    result->emplace(work(progress));
                },
                [result, done = std::move(done)]() mutable { done(std::move(**result)); });
        }
    }

    ~Job() override;

    /// If the work takes more than a moment, shows a progress bar and Cancel, modal to `window`.
    void showProgress(QWidget* window, const QString& title);

    /// Asks the work to stop. Work that completes all the same is still delivered, as it has had its effect.
    void cancel();

signals:
    void progressed(const QString& stage, double fraction);
    void failed(const QString& message);
    void cancelled();
    void finished();

private:
    struct Shared;

    Job(QObject* owner, std::function<void(const Progress&)> work, std::function<void()> done);
    void poll();
    void deliver();

    std::unique_ptr<Shared> m_shared;
    std::function<void()> m_done;
    QThread* m_thread = nullptr;
    QPointer<QDialog> m_dialog;
};

} // namespace plateau
