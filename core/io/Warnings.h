#pragma once

#include "core/io/Source.h"

#include <span>
#include <string>
#include <string_view>

namespace plateau {

/// How many rows a preview shows at the least.
inline constexpr std::size_t previewRows = 5;

/// Adds a warning about the whole file.
template <typename... Args>
void warn(Source& source, fmt::format_string<Args...> format, Args&&... args)
{
    source.warnings.push_back({0, fmt::format(format, std::forward<Args>(args)...)});
}

/// Warns of one fault on many lines: the first few get a warning each, and one more lists the rest.
void warnOfLines(Source& source, std::span<const std::size_t> lines, std::string_view message,
                 Remedy remedy = {});

/// Refuses the file if there are any `lines`, since their rows cannot be items. @throws Error.
void refuseLines(const Source& source, std::span<const std::size_t> lines, std::string_view message);

/// The same, but one slip in a file so short that a preview shows all of it is only held back, with a
/// warning. Call it once the other rows are in the table. @throws Error.
void refuseUnlessSlip(Source& source, std::span<const std::size_t> lines, std::string_view message);

/// The excerpt() of each of the first 30 names, for a message.
[[nodiscard]] std::string excerptList(std::span<const std::string> names);

/// The start of a user's text, on one line and in quotation marks, for a message.
[[nodiscard]] std::string excerpt(std::string_view text);

} // namespace plateau
