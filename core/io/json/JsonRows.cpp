#include "core/io/json/JsonRows.h"

#include "core/io/Limits.h"
#include "core/io/Warnings.h"
#include "core/io/files/FileBytes.h"
#include "core/io/json/Conversation.h"
#include "core/io/table/ColumnNames.h"
#include "core/io/table/TableShaper.h"

#include <algorithm>

namespace plateau {

JsonRows::JsonRows(Source& source)
    : m_source(source)
{
}

void JsonRows::put(const std::string& name, const JsonNode& value)
{
    if (value.isScalar()) {
        put(name, value.text);
    } else if (value.isObject()) {
        for (const JsonNode& member : value.children)
            put(name + '.' + member.key, member);
    } else if (!value.children.empty() && value.children[0].has("user_id") &&
               value.children[0].has("value")) {
        // Argilla 1 lists people's responses under the bare name of the question.
        put(name.starts_with("responses.") ? name : name + ".responses", value.cell(), Role::Ignored);
    } else if (name == "paragraphs" && value.children.size() == 1 && value.children[0].has("raw")) {
        // The training format of spaCy 2.
        put("text", value.children[0]["raw"].text);
        for (const JsonNode& category : value.children[0]["cats"].children)
            put("cats." + category["label"].text, category["value"].text);
    } else if (labelNameRank(name)) {
        putLabels(name, value);
    } else if (!value.children.empty() && value.children[0].isObject() && !turnsOf(value.cell()).empty()) {
        put(name, value.cell(), Role::Text);
    } else if (name == "Comments") {
        // doccano's: what annotators said about an item is not part of it.
        put(name, value.cell(), Role::Ignored);
    } else if (const std::string plain = plainName(name);
               (plain == "features" || plain == "embedding" || plain == "vector" || plain == "x") &&
               std::ranges::all_of(value.children, &JsonNode::isScalar)) {
        for (std::size_t at = 0; at < value.children.size(); ++at)
            put(fmt::format("{}.{}", name, at + 1), value.children[at].text);
    } else {
        const bool isWords = value.children.empty() || value.children[0].kind == JsonNode::Kind::String;
        put(name, value.cell(), isWords ? std::nullopt : std::optional(Role::Ignored));
    }
}

void JsonRows::putLabels(const std::string& name, const JsonNode& list)
{
    const bool areNames = std::ranges::all_of(list.children, &JsonNode::isScalar);
    if (areNames && m_source.hasLabelSets)
        return put(name, list.cell());
    m_source.offersLabelSets = m_source.offersLabelSets || (areNames && list.children.size() > 1);
    const bool isOne = list.children.size() == 1 && areNames;
    put(name, isOne ? list.children[0].text : "");
    if (!isOne && !list.children.empty()) {
        put("all_" + name, list.cell(), Role::Ignored);
        m_multiLabelLines.push_back(m_line);
    }
}

void JsonRows::put(const std::string& name, std::string cell, std::optional<Role> role)
{
    if (cell.size() > limits::cellBytes)
        throw Error("{}, line {}: a cell is past the limit of {} MiB. Shorten it.", shownName(m_source.path),
                    m_line, limits::cellBytes / limits::mebibyte);
    const auto [entry, isNew] = m_positions.try_emplace(name, m_positions.size());
    const std::size_t position = entry->second;
    if (position >= limits::columns || name.size() > limits::keyBytes)
        throw Error("{}, line {}: the keys are past the limit of {} columns, or of {} bytes a name. Give the "
                    "records the same few keys.",
                    shownName(m_source.path), m_line, limits::columns, limits::keyBytes);
    if (isNew)
        m_source.table.columns.push_back({name});
    if (role)
        m_source.declaredRoles.emplace(position, *role);
    m_cells.resize(std::max(m_cells.size(), position + 1));
    if (!m_cells[position].empty() && m_cells[position] != cell &&
        (m_repeatLines.empty() || m_repeatLines.back() != m_line))
        m_repeatLines.push_back(m_line);
    m_cells[position] = std::move(cell);
    ++m_filledCells;
}

void JsonRows::endRow()
{
    // Records that share no keys would make a table far larger than their file.
    m_emptyCells += std::size_t(std::ranges::count(m_cells, std::string()));
    if (m_source.table.rowCount() >= limits::rows || m_emptyCells > limits::inflated(m_filledCells))
        throw Error(
            "{}, line {}: the table is past the limit on rows or empty cells. Split the file, or give "
            "the records the same keys.",
            shownName(m_source.path), m_line);
    if (m_positions.size() > limits::keysUsedOnce && 2 * m_positions.size() > m_filledCells &&
        m_source.table.rowCount() >= 10)
        throw Error("{}, line {}: the records have over {} keys, and most are used only once. Give the "
                    "records the same few keys.",
                    shownName(m_source.path), m_line, limits::keysUsedOnce);
    if (!m_cells.empty())
        m_source.table.append(m_cells);
    m_cells.clear();
}

void JsonRows::finish()
{
    makeNamesUnique(m_source.table.columns);
    warnOfLines(m_source, m_repeatLines,
                "A key stands twice in the record. Its last value was kept; rename one to keep both.");
    warnOfLines(
        m_source, m_multiLabelLines,
        "The record has several labels, or spans, and an item takes one class. It was left unlabeled, "
        "with the list in a column of its own. For lists of classes, let an item have several classes.",
        {FileOption::LabelSets, "let an item have several classes"});
}

} // namespace plateau
