#pragma once

#include <QString>

#include <thread>

namespace plateau {

/// While it lives, what is written to a file goes on to the disk and leaves the system's cache. A large file
/// then needs little memory, and its last flush is short. It is only a hint, and only Linux takes it.
///
/// Its end releases this process's locks on the file, so it is for drafts alone.
class WriteBehind
{
public:
    explicit WriteBehind(const QString& path);

private:
    std::jthread m_flusher;
};

} // namespace plateau
