#pragma once

#include <string>
#include <string_view>

namespace plateau {

/// Appends the words of `text` to `words`, each after a space, without case and accents. In scripts that put
/// no spaces between words, and in Korean, each character is a word, so a phrase finds any run of them.
void appendSearchWords(std::string_view text, std::string& words);

/// What a user typed, as an FTS5 expression over such words; empty if it has none.
[[nodiscard]] std::string searchExpression(std::string_view query, bool anyWord = false);

} // namespace plateau
