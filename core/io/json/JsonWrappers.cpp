#include "core/io/json/JsonWrappers.h"

#include "core/data/Cells.h"
#include "core/io/Warnings.h"
#include "core/io/json/ToolExports.h"
#include "core/io/table/ColumnNames.h"
#include "core/io/table/ColumnProfile.h"
#include "core/io/table/Sheets.h"

#include <algorithm>
#include <iterator>
#include <tuple>

namespace plateau {
namespace {

using JsonNodes = std::vector<JsonNode>;

/// Finds the lists of records or rows that objects alone lead to.
struct JsonList
{
    std::string name; ///< The keys that lead to it, joined by full stops.
    JsonNode* node = nullptr;
    bool explains = false; ///< It is plainly no list of items.
};

bool holdsPhrases(const JsonNode& node)
{
    return wordCount(node.text) > 2 || std::ranges::any_of(node.children, holdsPhrases);
}

/// Finds the lists of records, rows or texts that objects alone lead to.
void findRecordLists(JsonNode& node, const std::string& prefix, std::vector<JsonList>& lists)
{
    constexpr std::size_t fewestBareRecords = 5;
    for (JsonNode& child : node.children) {
        const std::string name = prefix + child.key;
        if (child.isObject()) {
            findRecordLists(child, name + '.', lists);
        } else if (!child.children.empty() && !(child.key == "columns" && node.has("data")) &&
                   (!child.children[0].isScalar() || holdsPhrases(child))) {
            const JsonNode& first = child.children[0];
            lists.push_back({name, &child,
                             !first.has("text") &&
                                 (isAside(name, child.children.size()) ||
                                  (child.children.size() < fewestBareRecords && !holdsPhrases(child)))});
        }
    }
}

/// Whether two lists, such as "train" and "test", are parts of one table. One may lack some keys.
bool areJsonParts(const JsonNode& list, const JsonNode& other)
{
    const JsonNode& a = list.children[0];
    const JsonNode& b = other.children[0];
    const auto isWithin = [](const JsonNode& some, const JsonNode& all) {
        return 2 * some.children.size() >= all.children.size() &&
               std::ranges::all_of(some.children,
                                   [&](const JsonNode& member) { return all.has(member.key); });
    };
    if (a.isArray() && b.isArray())
        return a.children.size() == b.children.size() && holdsPhrases(a) && holdsPhrases(b) &&
               a.children.front().isScalar() && b.children.front().isScalar();
    return a.isObject() && b.isObject() && (isWithin(a, b) || isWithin(b, a));
}

/// Whether a list has few records and no texts, beside the longer one that has the texts.
bool onlyAccompanies(const JsonNode& list, const JsonNode& texts)
{
    const auto hasText = [](const JsonNode& records) {
        return std::ranges::any_of(records.children[0].children, isTextName, &JsonNode::key);
    };
    return list.children[0].isObject() && hasText(texts) && !hasText(list) &&
           5 * list.children.size() <= texts.children.size();
}

/// The lists that are the items. @throws UnchosenSheet.
std::vector<JsonNode*> itemLists(const std::vector<JsonList>& lists, Source& source,
                                 const ReadOptions& options)
{
    if (lists.size() == 1)
        return {lists[0].node};
    std::ranges::transform(lists, std::back_inserter(source.sheets), &JsonList::name);
    if (!options.sheet.empty()) {
        const JsonList& chosen = lists[chosenSheet(source, options.sheet)];
        source.sheet = chosen.name;
        return {chosen.node};
    }
    const JsonList& main = *std::ranges::max_element(lists, {}, [](const JsonList& list) {
        return std::tuple(list.name == "data" || list.name == "rows", !list.explains,
                          list.node->children.size());
    });
    source.sheet = main.name;
    std::vector<JsonNode*> parts;
    std::vector<std::string> rivals;
    for (const JsonList& list : lists) {
        const bool isPart =
            &list == &main || (areJsonParts(*main.node, *list.node) && !isAside(list.name, SIZE_MAX));
        if (isPart)
            parts.push_back(list.node);
        if (isPart || !(list.explains || onlyAccompanies(*list.node, *main.node)))
            rivals.push_back(list.name);
        else
            warn(source, "The list {} holds no items like those of {}, and was not read.", excerpt(list.name),
                 excerpt(main.name));
    }
    if (rivals.size() > parts.size())
        throw UnchosenSheet(source, rivals, "lists");
    return parts;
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

/// Whether each member lists the texts of a class or a split: {"spam": [...], "ham": [...]}.
bool groupsTexts(const JsonNode& root)
{
    return root.children.size() > 1 && std::ranges::all_of(root.children, [](const JsonNode& list) {
               return list.isArray() && !isCommonColumnName(list.key) && !isAside(list.key, 0) &&
                      holdsPhrases(list) && std::ranges::all_of(list.children, &JsonNode::isScalar);
           });
}

JsonNodes rowsOfGroups(JsonNode& root, Source& source)
{
    const bool areSplits = std::ranges::any_of(root.children, isSplitName, &JsonNode::key);
    JsonNodes rows;
    for (JsonNode& list : root.children) {
        for (JsonNode& text : list.children) {
            text.key = "text";
            const JsonNode group{JsonNode::Kind::String, areSplits ? "split" : "label", list.key, {}};
            rows.push_back({JsonNode::Kind::Object, {}, {}, {std::move(text), group}});
        }
    }
    if (!areSplits)
        warn(source, "The texts stand in lists, whose names were taken for their labels. If they are none, "
                     "ignore the column \"label\".");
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

std::vector<JsonNode> unwrapJson(JsonNode root, Source& source, const ReadOptions& options)
{
    const bool isItem = !root.isObject() || root.children.empty() || toolReaderFor(root) ||
                        root["text"].kind == JsonNode::Kind::String;
    if (isItem)
        return {std::move(root)};
    if (holdsJsonColumns(root))
        return rowsOfJsonColumns(root);
    if (options.sheet.empty() && groupsTexts(root))
        return rowsOfGroups(root, source);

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

    std::vector<JsonList> lists;
    findRecordLists(root, "", lists);
    if (lists.empty())
        return {std::move(root)};
    JsonNodes records;
    for (JsonNode* part : itemLists(lists, source, options)) {
        nameJsonCells(part->children, root["columns"].children);
        std::ranges::move(part->children, std::back_inserter(records));
    }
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
