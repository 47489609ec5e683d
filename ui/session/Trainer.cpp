#include "ui/session/Trainer.h"

#include "core/project/Priority.h"

#include <QTimer>

#include <atomic>

namespace plateau {

Trainer::Trainer(std::shared_ptr<Learner> learner)
    : m_learner(std::move(learner))
{
}

void Trainer::start(std::function<Snapshot()> takeSnapshot)
{
    Q_ASSERT(!m_busy);
    m_busy = true;
    // A timer of 0 would fire before the window is painted.
    QTimer::singleShot(1, Qt::PreciseTimer, this, [this, takeSnapshot = std::move(takeSnapshot)] {
        m_worker = std::jthread(
            [this](const std::stop_token& stop, Snapshot state) {
                yieldToWindow(Urgency::Soon);
                run(stop, std::move(state));
            },
            takeSnapshot());
    });
}

void Trainer::run(const std::stop_token& stop, Snapshot snapshot)
{
    const auto post = [this](auto action) { m_mailbox.post(std::move(action)); };

    std::atomic<int> reported = -1;
    const auto report = [&](std::string_view stage, double fraction) {
        const int percent = int(fraction * 100);
        if (reported.exchange(percent) != percent)
            post([this, percent, name = QString::fromUtf8(stage)] { emit progressed(name, percent); });
    };
    const auto deliver = [&](std::shared_ptr<const Round> round) {
        post([this, round = std::move(round)] { emit roundReady(round); });
    };

    const auto offer = [&](const std::vector<Question>& ranking) {
        post([this, ranking] { emit ranked(ranking); });
    };

    QString problem;
    try {
        m_learner->catchUp(std::move(snapshot), deliver, Progress{stop, report}, offer);
    } catch (const std::bad_alloc&) {
        problem = tr("There is not enough memory to train the model. Close other programs and try again.");
    } catch (const std::exception& error) {
        problem = QString::fromUtf8(error.what());
    }
    post([this, problem] {
        m_busy = false;
        emit finished(problem);
    });
}

} // namespace plateau
