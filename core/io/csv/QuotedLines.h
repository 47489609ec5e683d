#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace plateau {

/// A spreadsheet that expects another separator opens a CSV file in one column, and saves each line that
/// needs it as one quoted cell. This is the text as it was before; nothing if it shows no sign of that.
[[nodiscard]] std::optional<std::string> withLinesUnquoted(std::string_view text);

} // namespace plateau
