#include "ui/session/StreamSession.h"

#include <QDeadlineTimer>

#include <algorithm>

namespace plateau {

StreamSession::StreamSession(std::unique_ptr<StreamProject> project)
    : m_project(std::move(project))
{
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, &StreamSession::advance);
    m_timer.start(0);
}

bool StreamSession::attempt(const Edit& step)
{
    try {
        step(*m_project);
        m_problem.clear();
    } catch (const std::exception& error) {
        m_problem = QString::fromUtf8(error.what());
        m_timer.stop();
    }
    return m_problem.isEmpty();
}

void StreamSession::advance()
{
    constexpr int sliceMs = 20;
    constexpr int glanceMs = 70;
    constexpr int pollMs = 250;
    const bool wasWaiting = m_project->phase() == StreamPhase::Waiting && m_problem.isEmpty();
    const auto linesRead = [this] { return m_project->record().tally.seen + m_project->record().badLines; };
    const std::size_t before = linesRead();
    bool outOfTime = false;
    const bool moved = attempt([&](StreamProject& project) {
        const QDeadlineTimer deadline(sliceMs);
        for (double left = m_paused ? 0 : m_pace; left >= 1 && !outOfTime; --left) {
            if (project.advance() != StreamPhase::Passing)
                break;
            outOfTime = deadline.hasExpired();
        }
        if (m_paused)
            project.flush();
    });
    const StreamPhase phase = m_project->phase();
    if (phase != StreamPhase::Passing)
        m_pace = 1;
    else if (!outOfTime)
        m_pace *= 1.6;
    if (moved && !m_paused && phase == StreamPhase::Passing)
        m_timer.start(outOfTime ? 0 : glanceMs);
    else if (moved && !m_paused && phase == StreamPhase::Waiting)
        m_timer.start(pollMs);
    if (!moved || m_paused || !wasWaiting || phase != StreamPhase::Waiting || before != linesRead())
        emit changed();
}

void StreamSession::edit(const Edit& change)
{
    m_failedEdit = attempt(change) ? nullptr : change;
    if (m_failedEdit)
        emit changed();
    else
        advance();
}

void StreamSession::setPaused(bool paused)
{
    m_paused = paused;
    m_pace = 1;
    if (m_failedEdit)
        emit changed();
    else
        advance();
}

void StreamSession::label(ClassId id)
{
    if (m_project->phase() == StreamPhase::Asking)
        edit([id](StreamProject& project) { project.label(id); });
}

void StreamSession::skip()
{
    if (m_project->phase() == StreamPhase::Asking)
        edit(&StreamProject::skip);
}

void StreamSession::undo()
{
    edit(&StreamProject::undo);
}

void StreamSession::redo()
{
    // Straight on to the next question, which may be redone in its turn.
    m_pace = 1e6;
    edit(&StreamProject::redo);
}

void StreamSession::retry()
{
    if (m_failedEdit)
        edit(Edit(m_failedEdit));
    else
        advance();
}

void StreamSession::saveAs(const QString& path)
{
    m_project->saveAs(path);
    retry();
}

} // namespace plateau
