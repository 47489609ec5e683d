#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <string_view>
#include <utility>

namespace plateau {

/// A choice in how a file is read or written. Each front end has its own control or flag for it.
enum class FileOption { None, Format, Encoding, Sheet, Delimiter, Quotes, Header, Unlabeled, LabelSets };

/// The option that settles an error or a warning.
struct Remedy
{
    FileOption option = FileOption::None;
    std::string_view words; ///< A literal: the part of the message that tells the user to set it.
};

/// A failure, as a sentence that a user can act on: the file, the line and the remedy.
class Error : public std::runtime_error
{
public:
    template <typename... Args>
    explicit Error(fmt::format_string<Args...> format, Args&&... args)
        : std::runtime_error(fmt::format(format, std::forward<Args>(args)...))
    {
    }

    template <typename... Args>
    Error(Remedy cure, fmt::format_string<Args...> format, Args&&... args)
        : std::runtime_error(fmt::format(format, std::forward<Args>(args)...))
        , remedy(cure)
    {
    }

    Remedy remedy;
};

/// Thrown out of long work when its stop token is set. Nothing has been changed.
class Cancelled : public std::exception
{
public:
    [[nodiscard]] const char* what() const noexcept override { return "Cancelled."; }
};

} // namespace plateau
