#include "ui/session/EncoderWorker.h"

#include "core/encoders/Download.h"
#include "core/project/Priority.h"
#include "core/project/intake/Encoding.h"
#include "ui/session/Workspace.h"

namespace plateau {

EncoderWorker::EncoderWorker(Workspace& workspace)
    : QObject(&workspace)
    , m_workspace(workspace)
{
    for (const auto signal : {&Session::projectChanged, &Session::moved}) {
        connect(&workspace, signal, this, [this] {
            m_encoder.clear();
            m_job.abandon();
            enter(State::Idle);
            follow();
            fillBlanks();
        });
    }
    connect(&workspace, &Session::edited, this, &EncoderWorker::follow);
    connect(&m_job, &Job::progressed, this, [this](const QString&, double fraction) {
        if (m_state == State::Downloading) {
            m_fraction = fraction;
            emit changed();
        }
    });
    connect(&m_job, &Job::failed, this, [this](const QString& message) {
        m_failure = message;
        enter(State::Failed);
    });
}

void EncoderWorker::choose(const std::string& encoder)
{
    Settings settings = m_workspace.project().settings();
    settings.encoder = encoder;
    if (m_workspace.setSettings(settings) && (m_state == State::Absent || m_state == State::Failed))
        start();
}

void EncoderWorker::start()
{
    if (m_encoder.empty())
        return;
    const auto encode = [this] {
        enter(State::Encoding);
        encodeNext(std::make_shared<const Snapshot>(m_workspace.project().snapshot()));
    };
    // After a failure the files are checked, and any that is damaged is downloaded again.
    if (encoderIsHere(m_encoder) && m_state != State::Failed)
        return encode();
    enter(State::Downloading);
    m_job.run([encoder = m_encoder](const Progress& progress) { fetchEncoder(encoder, progress); }, encode);
}

void EncoderWorker::giveUp()
{
    const std::string inUse = m_workspace.project().log().encoder();
    choose(inUse.empty() ? std::string(builtInEncoder) : inUse);
}

void EncoderWorker::follow()
{
    const bool isDue = m_workspace.isOpen() && m_workspace.project().vectorsDue();
    const std::string wanted = isDue ? m_workspace.project().settings().encoder : std::string();
    if (std::exchange(m_encoder, wanted) == wanted)
        return;
    m_job.abandon();
    m_state = State::Idle;
    if (isDue && encoderIsHere(wanted))
        start();
    else
        enter(isDue ? State::Absent : State::Idle);
}

void EncoderWorker::fillBlanks()
{
    m_blanksJob.abandon();
    if (!m_workspace.isOpen() || !m_workspace.project().mayStoreVectors() ||
        columnsWith(m_workspace.project().columns(), Role::Image).empty())
        return;
    const auto work = [snapshot = std::make_shared<const Snapshot>(m_workspace.project().snapshot())](
                          const Progress& progress) {
        yieldToWindow(Urgency::Whenever);
        return recoveredVectors(*snapshot, progress);
    };
    m_blanksJob.run(work, [this](const std::optional<VectorBatch>& batch) {
        if (batch && m_workspace.storeVectors(*batch).isEmpty())
            fillBlanks();
    });
}

void EncoderWorker::encodeNext(const std::shared_ptr<const Snapshot>& snapshot)
{
    const auto work = [snapshot](const Progress& progress) {
        yieldToWindow(Urgency::Whenever);
        return nextVectors(*snapshot, progress);
    };
    m_job.run(work, [this, snapshot](const VectorBatch& batch) {
        m_failure = m_workspace.storeVectors(batch);
        if (!m_failure.isEmpty())
            return enter(State::Failed);
        if (m_state != State::Encoding)
            return;
        const std::size_t items = snapshot->log.labels().items().count();
        m_fraction = double(batch.first + (batch.ofTestFile ? items : 0)) /
                     double(items + snapshot->testLabels.size());
        emit changed();
        encodeNext(snapshot);
    });
}

void EncoderWorker::enter(State state)
{
    m_state = state;
    m_fraction = 0;
    emit changed();
}

} // namespace plateau
