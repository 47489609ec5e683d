#include "ui/session/GuessWorker.h"

#include "ui/session/Workspace.h"

namespace plateau {

GuessWorker::GuessWorker(Workspace& workspace)
    : QObject(&workspace)
    , m_workspace(workspace)
{
    connect(&workspace, &Session::projectChanged, this, &GuessWorker::followProject);
    connect(&workspace, &Session::moved, this, [this] { m_path = m_workspace.path(); });
    connect(&m_job, &Job::progressed, this, [this](const QString& stage) {
        enter(stage.startsWith("Waiting") ? State::Waiting : State::Asking);
    });
    connect(&m_job, &Job::failed, this, &GuessWorker::finish);
    connect(&m_job, &Job::cancelled, this, [this] { finish({}); });
}

void GuessWorker::start(const GuessPlan& plan, const ChatService& service)
{
    m_total = plan.items.size();
    m_tally = {.left = m_total + plan.beyondLimit};
    m_host = service.host();
    m_path = m_workspace.path();
    m_failure.clear();
    const auto post = [this](const GuessArrival& arrival) { m_job.post([this, arrival] { keep(arrival); }); };
    m_job.run([=, snapshot = m_workspace.project().snapshot()](
                  const Progress& progress) { askForGuesses(snapshot, plan, service, post, progress); },
              [this] { finish({}); });
    enter(State::Asking);
}

void GuessWorker::dismiss()
{
    if (m_state == State::Ended)
        enter(State::Idle);
}

void GuessWorker::keep(const GuessArrival& arrival)
{
    if (const QString failure = m_workspace.storeGuesses(arrival.guesses, arrival.replacesAll);
        !failure.isEmpty()) {
        // Answers that cannot be saved are not worth paying for.
        m_job.abandon();
        return finish(failure);
    }
    m_tally = arrival.tally;
}

void GuessWorker::finish(const QString& failure)
{
    const QString unused = m_tally.guessed > 0 ? m_workspace.useGuesses() : QString();
    m_failure = failure.isEmpty() ? unused : failure;
    enter(State::Ended);
}

void GuessWorker::followProject()
{
    if (m_job.busy())
        m_interrupted = m_path;
    m_job.abandon();
    enter(State::Idle);
    if (m_workspace.isOpen() && std::exchange(m_interrupted, {}) == m_workspace.path())
        QTimer::singleShot(0, this, [this] {
            if (m_workspace.path() == m_path)
                finish(tr("The project was closed, or was busy with a large change."));
        });
}

void GuessWorker::enter(State state)
{
    m_state = state;
    emit changed();
}

} // namespace plateau
