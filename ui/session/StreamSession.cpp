#include "ui/session/StreamSession.h"

#include "core/project/stream/StreamExport.h"

#include <QDeadlineTimer>

namespace plateau {

StreamSession::StreamSession()
    : Session(std::chrono::milliseconds(200))
{
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, &StreamSession::proceed);
    // A problem halts the stream, which shows on the item.
    connect(this, &Session::problemChanged, this, &Session::edited);
}

void StreamSession::adopt(std::unique_ptr<StreamProject> project)
{
    if (!m_project && !project)
        return;
    m_project = std::move(project);
    m_pace = 1;
    m_paused = m_held = false;
    announceProject();
    m_timer.start(0);
}

void StreamSession::proceed()
{
    m_timer.stop();
    if (!m_project || problem().kind == Problem::Kind::NotSaved)
        return;
    constexpr int sliceMs = 20;
    constexpr int glanceMs = 70;
    constexpr int pollMs = 250;
    const bool wasWaiting = m_project->phase() == StreamPhase::Waiting;
    const auto linesRead = [this] { return m_project->record().tally.seen + m_project->record().badLines; };
    const std::size_t before = linesRead();
    bool outOfTime = false;
    try {
        const QDeadlineTimer deadline(sliceMs);
        for (double left = m_paused ? 0 : m_pace; left >= 1 && !outOfTime; --left) {
            if (m_project->advance() != StreamPhase::Passing)
                break;
            outOfTime = deadline.hasExpired();
        }
        if (m_paused)
            m_project->flush();
    } catch (const std::exception& error) {
        invalidateStatus();
        setProblem({Problem::Kind::NotRead, QString::fromUtf8(error.what())});
        return;
    }
    setProblem({});
    const StreamPhase phase = m_project->phase();
    if (phase != StreamPhase::Passing)
        m_pace = 1;
    else if (!outOfTime)
        m_pace *= 1.6;
    if (!m_paused && phase == StreamPhase::Passing)
        m_timer.start(outOfTime ? 0 : glanceMs);
    else if (!m_paused && phase == StreamPhase::Waiting)
        m_timer.start(pollMs);
    if (!wasWaiting || phase != StreamPhase::Waiting || before != linesRead()) {
        invalidateStatus();
        emit edited();
    }
}

void StreamSession::setPaused(bool paused)
{
    m_paused = paused;
    m_held = false;
    m_pace = 1;
    emit edited();
    proceed();
}

void StreamSession::hold()
{
    if (m_paused ||
        (m_project->phase() != StreamPhase::Passing && m_project->phase() != StreamPhase::Waiting))
        return;
    setPaused(true);
    m_held = true;
}

void StreamSession::release()
{
    if (m_held && m_project)
        setPaused(false);
}

bool StreamSession::label(const Label& answer)
{
    return asked() >= 0 && commit([this, answer] { m_project->label(answer.classId()); });
}

bool StreamSession::skip()
{
    return asked() >= 0 && commit([this] { m_project->skip(); });
}

bool StreamSession::undo()
{
    return commit([this] { m_project->undo(); });
}

bool StreamSession::redo()
{
    // Straight on to the next question, which may be redone in its turn.
    m_pace = 1e6;
    return commit([this] { m_project->redo(); });
}

ExportOffer StreamSession::prepareExport()
{
    // Pausing saves the items that have passed, and holds the counts still.
    hold();
    const StreamTally& tally = m_project->record().tally;
    return {.labeled = tally.labeled,
            .unlabeled = tally.predicted,
            .predictions = tally.predicted > 0,
            .quality = readout().predictionQuality};
}

Session::Exporter StreamSession::exporter() const
{
    return [project = path()](const auto&... request) { return exportStream(project, request...); };
}

} // namespace plateau
