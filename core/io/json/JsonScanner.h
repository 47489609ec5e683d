#pragma once

#include "core/io/json/JsonNode.h"

#include <memory>

namespace plateau {

/// Takes one JSON value at a time from UTF-8 text, so that a broken record costs only itself. It also
/// accepts what Python writes: NaN (null), Infinity (a string) and half a surrogate pair (U+FFFD); and a
/// comma before a closing bracket.
class JsonScanner
{
public:
    enum class Result {
        Parsed,
        Invalid, ///< The value has an end, which the scanner is now past, but is not JSON.
        Unclosed ///< It has no end; the scanner has not moved.
    };

    /// `name` is the file's, for messages.
    JsonScanner(std::string_view text, std::string name);
    ~JsonScanner();

    /// Skips white space. @return false at the end of the text.
    bool hasMore();
    /// Skips white space, and then `c` if it comes next.
    bool take(char c);
    void skipLine();

    /// @throws Error if the value is past the limit on nesting or size.
    Result next(JsonNode& node);

    [[nodiscard]] std::size_t offset() const { return m_offset; }
    [[nodiscard]] std::size_t line() const { return m_line; }

private:
    struct Parser;

    std::size_t copyValue();
    std::size_t copyString(std::size_t at);
    std::size_t copyWord(std::size_t at);
    void moveTo(std::size_t offset);

    std::string_view m_text;
    std::string m_name;
    std::size_t m_offset = 0;
    std::size_t m_line = 1;
    std::string m_copy; ///< The value at hand as strict JSON, inside an array.
    std::unique_ptr<Parser> m_parser;
};

} // namespace plateau
