#include "core/io/stream/StreamRows.h"

#include "core/data/Cells.h"
#include "core/io/Limits.h"
#include "core/io/Warnings.h"
#include "core/io/files/TextFile.h"
#include "core/io/json/JsonScanner.h"
#include "core/io/table/ColumnNames.h"

#include <algorithm>
#include <utility>

namespace plateau {
namespace {

/// A quote that is still open after so many bytes is a stray one, and must not hold up the stream for ever.
constexpr std::size_t openQuoteBytes = limits::mebibyte;

/// The place of the quotation mark that ends the cell opened at `opening`.
std::size_t closingQuote(std::string_view text, std::size_t opening)
{
    std::size_t at = text.find('"', opening + 1);
    while (at != std::string_view::npos && text.substr(at + 1).starts_with('"'))
        at = text.find('"', at + 2);
    return at;
}

} // namespace

StreamRows::StreamRows(StreamLayout& layout)
    : m_layout(layout)
{
}

StreamRows::Cut StreamRows::cut(std::string_view text, bool isFinal)
{
    problem.clear();
    const std::size_t feed = text.find('\n');
    if (text.empty() || (feed == std::string_view::npos && !isFinal))
        return {};
    std::string_view line = text.substr(0, feed);
    const std::size_t lineBytes = std::min(text.size(), line.size() + 1);
    if (line.ends_with('\r'))
        line.remove_suffix(1);
    if (line.find_first_not_of(' ') == std::string_view::npos)
        return {Kind::Empty, lineBytes};

    Cut result{Kind::Row, lineBytes};
    const bool hasQuotes = !m_layout.isJson && m_layout.quotes && line.find('"') != std::string_view::npos;
    if (hasQuotes)
        result = cutQuoted(text, isFinal);
    if (result.kind == Kind::Partial)
        return result;
    if (validUtf8Length(text.substr(0, result.bytes)) < result.bytes)
        problem = "It is not UTF-8. Convert the file to UTF-8.";
    else if (m_layout.isJson)
        splitJson(line);
    else if (!hasQuotes)
        splitPlain(line);

    const std::size_t expected = m_layout.columns.size();
    if (problem.empty() && expected > 0 && cells.size() != expected)
        problem = fmt::format("It has {} cells, not {}. Check its separators and quotation marks.",
                              cells.size(), expected);
    // Only the first line is dropped, since a stray quote may have swallowed sound ones.
    if (!problem.empty())
        return {Kind::Bad, lineBytes};
    if (!m_newKey.empty() && !std::exchange(m_hasToldOfKey, true))
        problem = fmt::format("The key {} is not in the first rows. It is ignored, as any other new key will "
                              "be. Put every key in the first row, with null for no value.",
                              excerpt(m_newKey));
    return result;
}

void StreamRows::splitPlain(std::string_view line)
{
    cells.clear();
    const char delimiter = m_layout.delimiter;
    for (std::size_t start = 0; start <= line.size();) {
        const std::size_t end = std::min(line.size(), line.find(delimiter, start));
        if (delimiter != ' ' || end > start)
            cells.emplace_back(line.data() + start, end - start);
        start = end + 1;
    }
}

StreamRows::Cut StreamRows::cutQuoted(std::string_view text, bool isFinal)
{
    const auto endsCell = [&](char c) { return c == m_layout.delimiter || c == '\n'; };
    m_unquoted.clear();
    m_ends.clear();
    std::size_t at = 0;
    for (bool hasMore = true; hasMore;) {
        const bool isQuoted = text.substr(at).starts_with('"');
        const std::size_t closing = isQuoted ? closingQuote(text, at) : at;
        if (closing == std::string_view::npos) {
            if (!isFinal && text.size() - at < openQuoteBytes)
                return {};
            problem = "A quotation mark is never closed. Close it, or read the file without quotes.";
            return {Kind::Bad};
        }
        const auto end =
            std::size_t(std::find_if(text.begin() + closing, text.end(), endsCell) - text.begin());
        if (end == text.size() && !isFinal)
            return {};
        if (isQuoted && trimmed(text.substr(closing + 1, end - closing - 1)).empty()) {
            for (++at; at < closing; at += text[at] == '"' ? 2 : 1)
                m_unquoted += text[at];
            at = end;
        } else {
            // Marks that do not enclose the cell are ordinary characters.
            const std::size_t start = at;
            at = std::size_t(std::find_if(text.begin() + at, text.end(), endsCell) - text.begin());
            const std::string_view cell = text.substr(start, at - start);
            m_unquoted += cell.substr(0, cell.size() - (cell.ends_with('\r') ? 1 : 0));
        }
        m_ends.push_back(m_unquoted.size());
        hasMore = at < text.size() && text[at] != '\n';
        at = std::min(at + 1, text.size());
    }

    cells.clear();
    std::size_t start = 0;
    for (const std::size_t end : m_ends) {
        cells.emplace_back(m_unquoted.data() + start, end - start);
        start = end;
    }
    return {Kind::Row, at, std::size_t(1 + std::count(text.begin(), text.begin() + (at - 1), '\n'))};
}

void StreamRows::splitJson(std::string_view line)
{
    JsonNode node;
    try {
        JsonScanner scanner(line, "It");
        if (!scanner.hasMore() || scanner.next(node) != JsonScanner::Result::Parsed || scanner.hasMore() ||
            !node.isObject())
            problem = "It is not one JSON object. Write one object a line.";
    } catch (const Error&) {
        problem = "It is nested too deeply or is too large. Write one flat object a line.";
    }
    if (!problem.empty())
        return;

    for (std::size_t column = m_values.size(); column < m_layout.columns.size(); ++column)
        m_positions.emplace(m_layout.columns[column].name, column);
    m_values.resize(m_layout.columns.size());
    for (std::string& value : m_values)
        value.clear();
    m_keysFound = 0;
    m_newKey.clear();
    for (const JsonNode& member : node.children)
        putJson(member.key, member);
    if (m_keysFound == 0)
        problem = "It has none of the stream's keys. Use the keys of the first rows.";
    cells.assign(m_values.begin(), m_values.end());
}

void StreamRows::putJson(const std::string& name, const JsonNode& value)
{
    const auto isNumber = [](const JsonNode& each) { return each.kind == JsonNode::Kind::Number; };
    if (value.isObject()) {
        for (const JsonNode& member : value.children)
            putJson(name + '.' + member.key, member);
        return;
    }
    const bool isLabelList = value.isArray() && labelNameRank(name);
    if (value.isArray() && !isLabelList && std::ranges::all_of(value.children, isNumber)) {
        for (std::size_t at = 0; at < value.children.size(); ++at)
            putJson(fmt::format("{}.{}", name, at + 1), value.children[at]);
        return;
    }
    if (addsColumns && m_values.size() < limits::columns &&
        m_positions.emplace(name, m_values.size()).second) {
        m_layout.columns.push_back({name});
        m_values.emplace_back();
    }
    const auto found = m_positions.find(name);
    if (found == m_positions.end()) {
        m_newKey = name;
        return;
    }
    ++m_keysFound;
    if (isLabelList)
        m_values[found->second] = value.children.size() == 1 ? value.children[0].cell() : "";
    else
        m_values[found->second] = value.cell();
}

} // namespace plateau
