#include "core/io/stream/StreamRows.h"

#include "core/data/Cells.h"
#include "core/io/Limits.h"
#include "core/io/Warnings.h"
#include "core/io/csv/StrayQuotes.h"
#include "core/io/exported/Formulas.h"
#include "core/io/exported/ReadBack.h"
#include "core/io/files/TextFile.h"
#include "core/io/json/JsonScanner.h"
#include "core/io/table/ColumnNames.h"
#include "core/io/table/LongRows.h"
#include "core/io/table/TableStart.h"

#include <algorithm>
#include <utility>

namespace plateau {
namespace {

/// A quote that is still open after so many bytes is a stray one, and must not hold up the stream for ever.
constexpr std::size_t openQuoteBytes = limits::mebibyte;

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
    const Cut firstLine{Kind::Row, std::min(text.size() - 1, feed) + 1};
    const Cut result = m_layout.isJson ? firstLine : cutDelimited(text, isFinal);
    if (result.kind != Kind::Row)
        return result;
    const std::string_view row = text.substr(0, result.bytes);
    if (validUtf8Length(row) < row.size())
        problem = "It is not UTF-8. Convert the file to UTF-8.";
    else if (m_layout.isJson && row.find_first_not_of(" \r\n") == std::string_view::npos)
        return {Kind::Empty, result.bytes};
    else if (m_layout.isJson)
        splitJson(row);

    // Only the first line is cut off, since a stray quote may have swallowed sound ones.
    if (!problem.empty())
        return {Kind::Bad, std::min(firstLine.bytes, result.bytes)};
    if (m_layout.labeledBy && *m_layout.labeledBy < cells.size() && isNobodys(cells[*m_layout.labeledBy])) {
        for (const std::size_t label : columnsWith(m_layout.columns, Role::Label))
            cells[label] = {};
    }
    if (!m_newKey.empty() && !std::exchange(m_hasToldOfKey, true))
        problem = fmt::format("The key {} is not in the first rows. It is ignored, as any other new key will "
                              "be. Put every key in the first row, with null for no value.",
                              excerpt(m_newKey));
    return result;
}

StreamRows::Cut StreamRows::cutDelimited(std::string_view text, bool isFinal)
{
    CsvScanner scanner(text, m_layout.delimiter, m_layout.quotes);
    scanner.next(m_record);
    const bool mayGrow = text.find('\n', m_record.raw.size()) == std::string_view::npos ||
                         (m_record.hasOpenQuote && text.size() < openQuoteBytes);
    if (mayGrow && !isFinal)
        return {};

    const std::vector<Column>& columns = m_layout.columns;
    splitPackedInto(m_record.packed, cells);
    while (!columns.empty() && cells.size() > columns.size() && trimmed(cells.back()).empty())
        cells.pop_back();
    if (!columns.empty() && cells.size() > columns.size()) {
        if (auto mended = LongRows(columns.size(), m_layout.delimiter).mended(m_record.packed)) {
            m_record.packed = std::move(*mended);
            splitPackedInto(m_record.packed, cells);
        } else {
            problem = fmt::format(
                "It has {} cells, not {}. Put quotation marks around any cell that holds the separator.",
                m_record.count, columns.size());
        }
    }
    if (!columns.empty() && mayHoldRows(m_record)) {
        if (m_layout.delimiter == StreamLayout::noDelimiter)
            problem = swallowedLines;
        else if (columns.size() > 1 && hasLinesOfRows(m_record, m_layout.delimiter, columns.size()))
            problem = swallowedRows;
    }
    cells.resize(std::max(cells.size(), columns.size()));
    if (m_layout.undoesGuards)
        std::ranges::transform(cells, cells.begin(), withoutFormulaGuard);
    if (columns.size() > 1 && std::ranges::equal(cells, columns, {}, trimmed, &Column::name)) {
        problem = "It repeats the header.";
        return {Kind::Header, scanner.offset(), scanner.line() - 1};
    }

    // A byte that is no UTF-8 can pass for a separator.
    const bool isBlank =
        filledCells(m_record.packed, 1) == 0 && validUtf8Length(m_record.raw) == m_record.raw.size();
    if (isBlank)
        problem.clear();
    return {isBlank ? Kind::Empty : Kind::Row, scanner.offset(), scanner.line() - 1};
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
