#include "core/project/Priority.h"

#include <QThread>

#ifdef Q_OS_LINUX
#include <cstdint>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>
#endif

namespace plateau {

void yieldToWindow([[maybe_unused]] Urgency urgency)
{
#ifdef Q_OS_LINUX
    // Qt's priorities do nothing here. These belong to the thread, and to those that it starts. From
    // Linux 6.12 on, the window displaces at once only a thread whose turns are longer than its own.
    const struct // The kernel's sched_attr, whose header clashes with the C library's.
    {
        std::uint32_t size = 48;
        std::int32_t policy = sched_getscheduler(0);
        std::uint64_t flags = 0;
        std::int32_t niceness = 0;
        std::uint32_t priority = 0;
        std::uint64_t turnNanoseconds = 4'000'000;
        std::uint64_t deadline = 0;
        std::uint64_t period = 0;
    } wish{.niceness = nice(urgency == Urgency::Soon ? 10 : 19)};
    syscall(SYS_sched_setattr, 0, &wish, 0);
#else
    QThread::currentThread()->setPriority(QThread::LowestPriority);
#endif
}

} // namespace plateau
