#pragma once

#include "core/data/Cells.h"

#include <algorithm>
#include <string_view>

namespace plateau {

/// Visits the lines of a text that are not blank. LF, CR LF and CR all end a line.
class LineWalk
{
public:
    explicit LineWalk(std::string_view text)
        : m_text(text)
    {
    }

    /// @return false at the end of the text.
    bool next()
    {
        while (m_offset < m_text.size()) {
            const std::string_view rest = m_text.substr(m_offset);
            const auto length = std::size_t(
                std::ranges::find_if(rest, [](char c) { return c == '\n' || c == '\r'; }) - rest.begin());
            m_offset += std::min(rest.size(), length + (rest.substr(length, 2) == "\r\n" ? 2 : 1));
            ++m_number;
            m_line = trimmed(rest.substr(0, length));
            if (!m_line.empty())
                return true;
        }
        return false;
    }

    /// Without the white space around it.
    [[nodiscard]] std::string_view line() const { return m_line; }
    /// From 1.
    [[nodiscard]] std::size_t number() const { return m_number; }
    /// Where the next line starts.
    [[nodiscard]] std::size_t offset() const { return m_offset; }

private:
    std::string_view m_text;
    std::string_view m_line;
    std::size_t m_offset = 0;
    std::size_t m_number = 0;
};

} // namespace plateau
