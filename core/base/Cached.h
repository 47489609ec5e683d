#pragma once

#include "core/base/Progress.h"

#include <condition_variable>
#include <memory>
#include <mutex>
#include <utility>

namespace plateau {

/// A value that is slow to build, and that threads share. One thread builds it, with no lock held. The others
/// wait, and each can be cancelled meanwhile. If the builder fails or is cancelled, the next one takes over.
template <typename Value>
class Cached
{
public:
    using Pointer = std::shared_ptr<const Value>;

    Cached() = default;
    explicit Cached(Pointer value)
        : m_value(std::move(value))
    {
    }

    /// The value that is kept, if `fits` accepts it; else the Pointer that `build` returns.
    /// @throws Cancelled, and whatever `build` throws.
    template <typename Fits, typename Build>
    [[nodiscard]] Pointer get(const Progress& progress, const Fits& fits, const Build& build)
    {
        std::unique_lock lock(m_mutex);
        if (!m_built.wait(lock, progress.stop, [this] { return !m_building; }))
            throw Cancelled();
        if (m_value && fits(*m_value))
            return m_value;
        m_value.reset();
        m_building = true;
        lock.unlock();
        try {
            return finish(build());
        } catch (...) {
            finish(nullptr);
            throw;
        }
    }

    /// The value, or null if none is ready. It never waits for a build.
    [[nodiscard]] Pointer peek()
    {
        const std::scoped_lock lock(m_mutex);
        return m_value;
    }

private:
    Pointer finish(Pointer value)
    {
        const std::scoped_lock lock(m_mutex);
        m_value = std::move(value);
        m_building = false;
        m_built.notify_all();
        return m_value;
    }

    std::mutex m_mutex;
    std::condition_variable_any m_built;
    Pointer m_value;
    bool m_building = false;
};

} // namespace plateau
