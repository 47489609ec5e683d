#include "core/io/csv/CsvScanner.h"

#include "core/data/Table.h"
#include "core/io/Limits.h"
#include "core/io/files/TextFile.h"
#include "core/simd/Bytes.h"

#include <algorithm>

namespace plateau {

CsvScanner::CsvScanner(std::string_view text, char delimiter, bool quotes, std::size_t firstLine)
    : m_text(text)
    , m_delimiter(delimiter)
    , m_quotes(quotes)
    , m_line(firstLine)
    , m_nextFeed(std::min(text.find('\n'), text.size()))
{
}

bool CsvScanner::next(CsvRecord& record)
{
    if (m_offset >= m_text.size())
        return false;
    record.line = m_line;
    record.hasStrayQuote = false;
    record.hasOpenQuote = false;
    record.isAllQuoted = false;
    const std::size_t start = m_offset;
    const std::string_view line = m_text.substr(start, lineEnd() - start);
    if (line.size() > limits::rowBytes ||
        (m_delimiter != ' ' && (!m_quotes || line.find('"') == std::string_view::npos))) {
        record.packed.assign(line.substr(0, limits::rowBytes + 1));
        record.count = simd::replaceBytes(record.packed, m_delimiter, Table::separator) + 1;
        m_offset += line.size();
    } else {
        scanCells(record);
    }
    record.raw = m_text.substr(start, m_offset - start);
    record.spansLines = m_line != record.line;
    skipLineEnd();
    return true;
}

std::size_t CsvScanner::lineEnd()
{
    if (m_nextFeed < m_offset)
        m_nextFeed = std::min(m_text.find('\n', m_offset), m_text.size());
    return std::min(m_text.substr(0, m_nextFeed).find('\r', m_offset), m_nextFeed);
}

void CsvScanner::scanCells(CsvRecord& record)
{
    record.packed.clear();
    std::size_t end = lineEnd();
    std::size_t quoted = 0;
    for (record.count = 1;; ++record.count) {
        std::size_t first = m_offset;
        while (first < end && m_text[first] == ' ')
            ++first;
        if (m_delimiter == ' ')
            m_offset = first;

        const bool opensQuote = m_quotes && first < end && m_text[first] == '"';
        if (opensQuote && (scanQuoted(record, first, false) || scanQuoted(record, first, true))) {
            ++quoted;
            if (m_offset > end)
                end = lineEnd();
        } else {
            record.hasStrayQuote = record.hasStrayQuote || (opensQuote && first == m_offset);
            const std::size_t stop = std::min(m_text.substr(0, end).find(m_delimiter, m_offset), end);
            record.packed += m_text.substr(m_offset, stop - m_offset);
            m_offset = stop;
        }

        record.isAllQuoted = quoted > 1 && quoted == record.count;
        if (m_delimiter == ' ' && m_text.find_first_not_of(' ', m_offset) >= end)
            m_offset = end;
        if (m_offset >= end || record.packed.size() > limits::rowBytes)
            return;
        ++m_offset;
        record.packed += Table::separator;
    }
}

/// Takes the cell whose quotation mark is at `opening`, if a second one closes it at the cell's end.
/// Databases write a mark inside a cell as \" rather than "": that is `backslashes`.
bool CsvScanner::scanQuoted(CsvRecord& record, std::size_t opening, bool backslashes)
{
    const auto isEscaped = [&](std::size_t mark) {
        return backslashes ? (mark - m_text.find_last_not_of('\\', mark - 1)) % 2 == 0
                           : mark + 1 < m_text.size() && m_text[mark + 1] == '"';
    };
    std::size_t closing = m_text.find('"', opening + 1);
    while (closing != std::string_view::npos && isEscaped(closing))
        closing = m_text.find('"', closing + (backslashes ? 1 : 2));
    if (closing == std::string_view::npos) {
        record.hasOpenQuote = true;
        return false;
    }

    std::size_t after = closing + 1;
    while (after < m_text.size() && m_text[after] == ' ' && m_delimiter != ' ')
        ++after;
    if (after < m_text.size() && m_text[after] != m_delimiter && m_text[after] != '\n' &&
        m_text[after] != '\r')
        return false;

    std::string_view content = m_text.substr(opening + 1, closing - opening - 1);
    if (content.find('\n') != std::string_view::npos || content.find('\r') != std::string_view::npos)
        m_line += lineAt(content, content.size()) - 1;
    content = content.substr(0, limits::rowBytes + 1);
    for (std::size_t mark = content.find('"'); mark != std::string_view::npos; mark = content.find('"')) {
        record.packed += content.substr(0, backslashes ? mark - 1 : mark);
        record.packed += '"';
        content.remove_prefix(std::min(content.size(), mark + (backslashes ? 1 : 2)));
    }
    record.packed += content;
    m_offset = after;
    return true;
}

void CsvScanner::skipLineEnd()
{
    // Text mode on Windows turns the CR LF of a CSV writer into CR CR LF.
    const std::string_view rest = m_text.substr(m_offset);
    m_offset += rest.starts_with("\r\r\n") ? 3 : rest.starts_with("\r\n") ? 2 : rest.empty() ? 0 : 1;
    ++m_line;
}

} // namespace plateau
