#pragma once

#include <QObject>

#include <deque>
#include <functional>
#include <mutex>

namespace plateau {

/// Runs what other threads post on the thread that owns it, in order, and nothing once it is destroyed.
/// A queued call would do the same, but behind a lock in Qt that the thread sanitizer cannot see.
class Mailbox final : public QObject
{
    Q_OBJECT

public:
    Mailbox();

    void post(std::function<void()> action);

signals:
    void posted();

private:
    void runNext();

    std::mutex m_mutex;
    std::deque<std::function<void()>> m_actions;
};

} // namespace plateau
