#include "ui/session/LatestJob.h"

namespace plateau {

void LatestJob::cancel()
{
    queue(nullptr, true);
}

void LatestJob::queue(std::function<Job*()> start, bool interrupt)
{
    m_next = std::move(start);
    m_wanted = false;
    if (!m_job)
        startNext();
    else if (interrupt)
        m_job->cancel();
}

void LatestJob::startNext()
{
    m_wanted = bool(m_next);
    m_job = m_next ? std::exchange(m_next, nullptr)() : nullptr;
    if (!m_job)
        return;
    connect(m_job, &Job::progressed, this, &LatestJob::progressed);
    connect(m_job, &Job::finished, this, &LatestJob::startNext);
    connect(m_job, &Job::failed, this, [this](const QString& message) {
        if (std::exchange(m_wanted, false))
            emit failed(message);
    });
}

} // namespace plateau
