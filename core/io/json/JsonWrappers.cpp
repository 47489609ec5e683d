#include "core/io/json/JsonWrappers.h"

#include "core/data/Cells.h"
#include "core/io/Warnings.h"
#include "core/io/json/ToolExports.h"
#include "core/io/table/ColumnNames.h"

#include <algorithm>
#include <iterator>
#include <span>

namespace plateau {
namespace {

using JsonNodes = std::vector<JsonNode>;

/// Finds the lists of records or rows that objects alone lead to.
void findRecordLists(JsonNode& node, std::vector<JsonNode*>& lists)
{
    for (JsonNode& child : node.children) {
        if (child.isObject())
            findRecordLists(child, lists);
        else if (!child.children.empty() && !child.children[0].isScalar())
            lists.push_back(&child);
    }
}

/// Whether each member is a column: {"text": [...], ...}, or pandas' {"text": {"0": ...}, ...}.
bool holdsJsonColumns(const JsonNode& root)
{
    const JsonNode& first = root.children[0];
    const auto isIndex = [](const JsonNode& cell) { return isJsonNumber(cell.key); };
    const auto isKnown = [](const JsonNode& column) { return isCommonColumnName(column.key); };
    const auto isAlike = [&](const JsonNode& column) {
        return column.kind == first.kind &&
               std::ranges::equal(column.children, first.children, {}, &JsonNode::key, &JsonNode::key);
    };
    return !first.children.empty() && std::ranges::all_of(root.children, isAlike) &&
           std::ranges::all_of(first.children, &JsonNode::isScalar) &&
           (first.isArray() || std::ranges::all_of(first.children, isIndex) ||
            std::ranges::any_of(root.children, isKnown));
}

JsonNodes rowsOfJsonColumns(JsonNode& root)
{
    JsonNodes rows(root.children[0].children.size(), {.kind = JsonNode::Kind::Object});
    for (JsonNode& column : root.children) {
        for (std::size_t row = 0; row < rows.size(); ++row)
            rows[row].children.emplace_back(std::move(column.children[row])).key = column.key;
    }
    return rows;
}

void nameJsonCells(JsonNodes& rows, const JsonNodes& names)
{
    for (JsonNode& row : rows) {
        if (!row.isArray() || row.children.size() != names.size())
            continue;
        row.kind = JsonNode::Kind::Object;
        for (std::size_t at = 0; at < names.size(); ++at)
            row.children[at].key = names[at].cell();
    }
}

} // namespace

std::vector<JsonNode> unwrapJson(JsonNode root, Source& source)
{
    const bool isItem = !root.isObject() || root.children.empty() || toolReaderFor(root) ||
                        root["text"].kind == JsonNode::Kind::String;
    if (isItem)
        return {std::move(root)};
    if (holdsJsonColumns(root))
        return rowsOfJsonColumns(root);

    if (std::ranges::all_of(root.children, &JsonNode::isObject) &&
        std::ranges::any_of(root.children[0].children, &JsonNode::isScalar) && root.children.size() > 1 &&
        std::ranges::equal(root.children[0].children, root.children[1].children, {}, &JsonNode::key,
                           &JsonNode::key)) {
        for (JsonNode& record : root.children)
            record.children.insert(
                record.children.begin(),
                {JsonNode::Kind::String, record.has("id") ? "key_id" : "id", record.key, {}});
        return std::move(root.children);
    }

    std::vector<JsonNode*> lists;
    findRecordLists(root, lists);
    if (lists.empty())
        return {std::move(root)};
    JsonNode& list = **std::ranges::max_element(lists, {}, [](const JsonNode* node) {
        return std::pair(node->key == "data" || node->key == "rows", node->children.size());
    });
    // Lists such as "train" and "test" are parts of one table.
    const auto isPart = [&](const JsonNode* other) {
        const JsonNodes& members = other->children[0].children;
        return other == &list || (list.children[0].isObject() && !members.empty() &&
                                  std::ranges::all_of(members, [&](const JsonNode& member) {
                                      return list.children[0].has(member.key);
                                  }));
    };
    const auto rest = std::ranges::stable_partition(lists, isPart);
    if (!rest.empty())
        warn(source,
             "The list {} was not read, as its records are not like those of {}. To label them, save it as a "
             "file of its own.",
             excerpt(rest.front()->key), excerpt(list.key));
    nameJsonCells(list.children, root["columns"].children);
    JsonNodes records;
    for (JsonNode* part : std::span(lists.begin(), rest.begin()))
        std::ranges::move(part->children, std::back_inserter(records));
    return records;
}

bool isSpreadJson(std::string_view text)
{
    text = trimmed(text);
    const std::string_view line = trimmed(text.substr(0, text.find_first_of("\r\n")));
    return line.starts_with('{') && (line.ends_with('{') || line.ends_with('[')) &&
           !trimmed(text.substr(line.size())).empty();
}

} // namespace plateau
