#include "ui/session/Mailbox.h"

namespace plateau {

Mailbox::Mailbox()
{
    connect(this, &Mailbox::posted, this, &Mailbox::runNext, Qt::QueuedConnection);
}

void Mailbox::post(std::function<void()> action)
{
    {
        const std::scoped_lock lock(m_mutex);
        m_actions.push_back(std::move(action));
    }
    emit posted();
}

void Mailbox::runNext()
{
    std::unique_lock lock(m_mutex);
    const std::function<void()> action = std::move(m_actions.front());
    m_actions.pop_front();
    lock.unlock();
    action();
}

} // namespace plateau
