#pragma once

#include <exception>

namespace plateau {

/// Carries an exception out of a callback, past a C library that it must not be thrown through.
class CallbackFailure
{
public:
    /// Runs `work`, unless earlier work has failed. @return whether all is still well.
    template <typename Work>
    bool attempt(const Work& work) noexcept
    {
        try {
            if (!m_thrown)
                work();
        } catch (...) {
            m_thrown = std::current_exception();
        }
        return !m_thrown;
    }

    void rethrow() const
    {
        if (m_thrown)
            std::rethrow_exception(m_thrown);
    }

private:
    std::exception_ptr m_thrown;
};

} // namespace plateau
