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

/// Refuses the file, since the rows on `lines` cannot be items. Call it once the other rows are in the table.
/// Only a file so short that a preview shows all of it is read without them, with a warning for each.
/// @throws Error.
void refuseLines(Source& source, std::span<const std::size_t> lines, std::string_view message);

/// The excerpt() of each of the first 30 names, for a message.
[[nodiscard]] std::string excerptList(std::span<const std::string> names);

/// The start of a user's text, on one line and in quotation marks, for a message.
[[nodiscard]] std::string excerpt(std::string_view text);

} // namespace plateau
