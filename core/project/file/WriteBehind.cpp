#include "core/project/file/WriteBehind.h"

#include <QFile>

#include <condition_variable>
#include <mutex>

#ifdef Q_OS_LINUX
#include <fcntl.h>
#endif

namespace plateau {

WriteBehind::WriteBehind([[maybe_unused]] const QString& path)
{
#ifdef Q_OS_LINUX
    m_flusher = std::jthread([path](const std::stop_token& stop) {
        constexpr qint64 smallestWorthIt = 32 << 20;
        QFile file(path);
        if (!file.open(QIODevice::ReadOnly))
            return;
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any alarm;
        while (!alarm.wait_for(lock, stop, std::chrono::milliseconds(40),
                               [&] { return stop.stop_requested(); })) {
            // It starts the writing of new pages, and drops those that are written.
            if (file.size() > smallestWorthIt)
                posix_fadvise(file.handle(), 0, 0, POSIX_FADV_DONTNEED);
        }
    });
#endif
}

} // namespace plateau
