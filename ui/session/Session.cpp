#include "ui/session/Session.h"

#include "core/base/Parallel.h"
#include "ui/session/Job.h"

namespace plateau {

Session::Session(std::chrono::milliseconds statusDelay)
{
    m_statusTimer.setSingleShot(true);
    m_statusTimer.setInterval(statusDelay);
    connect(&m_statusTimer, &QTimer::timeout, this, &Session::statusChanged);
}

void Session::announceProject()
{
    m_failedStep = nullptr;
    setProblem({});
    emit projectChanged();
    emit edited();
    emit statusChanged();
}

void Session::saveAs(const QString& path)
{
    moveTo(path);
    emit moved();
    retry();
}

bool Session::commit(const Step& step)
{
    if (!isOpen())
        return false;
    const QString failure = tryStep(step);
    if (!failure.isEmpty()) {
        m_failedStep = step;
        setProblem({Problem::Kind::NotSaved, failure});
    }
    return failure.isEmpty();
}

QString Session::tryStep(const Step& step)
{
    // However low its priority, a worker that gets a core keeps it for some milliseconds.
    pauseOtherWork(std::chrono::milliseconds(10));
    if (QString failure = failureOf(step); !failure.isEmpty())
        return failure;
    m_failedStep = nullptr;
    invalidateStatus();
    if (m_problem.kind == Problem::Kind::NotSaved)
        setProblem({});
    emit edited();
    proceed();
    return {};
}

bool Session::retry()
{
    if (m_failedStep)
        return commit(Step(m_failedStep));
    setProblem({});
    proceed();
    return true;
}

void Session::invalidateStatus()
{
    if (!m_statusTimer.isActive())
        m_statusTimer.start();
}

void Session::setProblem(Problem problem)
{
    if (problem.kind == m_problem.kind && problem.message == m_problem.message)
        return;
    m_problem = std::move(problem);
    emit problemChanged();
}

} // namespace plateau
