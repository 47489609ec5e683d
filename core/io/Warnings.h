#pragma once

#include "core/io/Source.h"

#include <span>
#include <string>
#include <string_view>

namespace plateau {

/// Warns of one fault on many lines: the first few get a warning each, and one more lists the rest.
void warnOfLines(Source& source, std::span<const std::size_t> lines, std::string_view message,
                 Remedy remedy = {});

/// The start of a user's text, on one line and in quotation marks, for a message.
[[nodiscard]] std::string excerpt(std::string_view text);

} // namespace plateau
