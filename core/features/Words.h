#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace plateau {

/// Splits UTF-8 text in any script into case-folded words, by Unicode's rules and ICU's dictionaries.
/// Currency signs, emoji, "!" and "?" count as words; other punctuation is dropped.
[[nodiscard]] std::vector<std::string> splitWords(std::string_view text);

} // namespace plateau
