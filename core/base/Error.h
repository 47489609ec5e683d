#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace plateau {

/// A failure, as a sentence that a user can act on: the file, the line and the remedy.
class Error : public std::runtime_error
{
public:
    template <typename... Args>
    explicit Error(fmt::format_string<Args...> format, Args&&... args)
        : std::runtime_error(fmt::format(format, std::forward<Args>(args)...))
    {
    }
};

/// Thrown out of long work when its stop token is set. Nothing has been changed.
class Cancelled : public std::exception
{
public:
    [[nodiscard]] const char* what() const noexcept override { return "Cancelled."; }
};

} // namespace plateau
