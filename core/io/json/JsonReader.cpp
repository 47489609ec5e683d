#include "core/data/Cells.h"
#include "core/io/Warnings.h"
#include "core/io/files/TextFile.h"
#include "core/io/json/Json.h"
#include "core/io/json/JsonScanner.h"
#include "core/io/json/JsonWrappers.h"
#include "core/io/json/ToolExports.h"
#include "core/io/table/TableShaper.h"

#include <algorithm>

namespace plateau {
namespace {

/// Sends records to the table by the way that the first one calls for.
class JsonIntake
{
public:
    JsonIntake(Source& source, const ReadOptions& options)
        : m_source(source)
        , m_rows(source)
        , m_grid(source, options, TableShaper::Origin::Sheet)
    {
    }

    void add(JsonRecord record)
    {
        const JsonNode& node = record.node;
        if (!m_kind && node.kind != JsonNode::Kind::Null) {
            m_kind = node.kind;
            m_tool = toolReaderFor(node);
        }
        m_rows.setLine(record.line);
        if (node.kind == JsonNode::Kind::Null || (node.isObject() && node.children.empty())) {
            m_emptyLines.push_back(record.line);
        } else if (node.kind != m_kind) {
            m_oddLines.push_back(record.line);
        } else if (m_tool) {
            m_kept.push_back(std::move(record));
        } else if (node.isArray()) {
            std::vector<std::string> cells(node.children.size());
            std::ranges::transform(node.children, cells.begin(), &JsonNode::cell);
            m_grid.add(record.line, cells);
        } else {
            if (node.isScalar())
                m_rows.put("text", node);
            for (const JsonNode& member : node.children)
                m_rows.put(member.key, member);
            m_rows.endRow();
        }
    }

    void finish()
    {
        if (m_tool)
            m_tool(m_source, m_kept, m_rows);
        if (m_kind == JsonNode::Kind::Array)
            m_grid.finish();
        m_rows.finish();
        warnOfLines(m_source, m_emptyLines, "The record is empty, and was left out.");
        refuseLines(m_source, m_oddLines,
                    "The value is not of the first record's kind. Give it the same shape as the others.");
    }

private:
    Source& m_source;
    JsonRows m_rows;
    TableShaper m_grid;
    std::optional<JsonNode::Kind> m_kind;
    ToolReader m_tool = nullptr;
    std::vector<JsonRecord> m_kept; ///< A tool may spread an item over several records.
    std::vector<std::size_t> m_emptyLines;
    std::vector<std::size_t> m_oddLines;
};

/// Whether the text is lines such as ["text", "label"], rather than one array of records.
bool hasArrayLines(std::string_view text)
{
    const std::size_t end = text.substr(0, 1 << 20).find_first_of("\r\n");
    return end != std::string_view::npos && text.starts_with('[') &&
           !trimmed(text.substr(1)).starts_with('{') && trimmed(text.substr(0, end)).ends_with(']') &&
           trimmed(text.substr(end)).starts_with('[');
}

bool startsLikeJson(const Probe& probe)
{
    const std::string_view text = trimmed(probe.start);
    if (text.size() < 2)
        return false;
    const std::string_view rest = trimmed(text.substr(1));
    return (text[0] == '{' && rest.starts_with('"')) ||
           (text[0] == '[' && (rest.find_first_of("{[\"") == 0 || rest == "]"));
}

bool hasObjectLines(const Probe& probe)
{
    const std::string_view text = trimmed(probe.start);
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    return text.starts_with('{') && trimmed(text.substr(end, 100)).starts_with('{');
}

bool isNamedJsonLines(const Probe& probe)
{
    return probe.extension == "jsonl" || probe.extension == "ndjson";
}

} // namespace

Match sniffJsonLines(const Probe& probe)
{
    if (startsLikeJson(probe) && (hasObjectLines(probe) || isNamedJsonLines(probe)))
        return Match::Certain;
    return isNamedJsonLines(probe) ? Match::Likely : Match::No;
}

Match sniffJson(const Probe& probe)
{
    if (hasObjectLines(probe) || !startsLikeJson(probe))
        return probe.extension == "json" ? Match::Likely : Match::No;
    return Match::Certain;
}

Match sniffLabelStudio(const Probe& probe)
{
    JsonScanner scanner(probe.start, {});
    JsonNode first;
    try {
        if (!scanner.take('[') || scanner.next(first) != JsonScanner::Result::Parsed)
            return Match::No;
    } catch (const Error&) {
        return Match::No;
    }
    const ToolReader tool = toolReaderFor(first);
    return tool == readLabelStudioTasks || tool == readLabelStudioMin ? Match::Certain : Match::No;
}

void readJson(Source& source, const ReadOptions& options, const Progress& progress)
{
    TextFile file(source, options, progress);
    JsonScanner scanner(file.text(), shownName(source.path));
    JsonIntake intake(source, options);
    const bool arraysAreRows = hasArrayLines(trimmed(file.text()));
    std::vector<std::size_t> brokenLines;
    bool isFirst = true;
    bool isInArray = false;
    while (scanner.hasMore()) {
        file.reached(scanner.offset(), progress);
        if (scanner.take(','))
            continue;
        if (isInArray ? scanner.take(']') : isFirst && !arraysAreRows && scanner.take('[')) {
            isInArray = !isInArray;
            isFirst = !isInArray;
            continue;
        }
        JsonRecord record{scanner.line(), {}};
        const JsonScanner::Result result = scanner.next(record.node);
        if (result == JsonScanner::Result::Unclosed && (isInArray || (isFirst && isSpreadJson(file.text()))))
            throw Error(
                "{}, line {}: the value that starts here is cut off, or has a stray quotation mark, bracket "
                "or line break. Mend it, or export the file again.",
                shownName(source.path), record.line);
        // Outside an array, a bare word or string is more likely the rest of a broken record than an item.
        const bool isDebris = !isInArray && record.node.isScalar() && !trimmed(file.text()).starts_with('"');
        if (result != JsonScanner::Result::Parsed || isDebris) {
            if (!isInArray && (result == JsonScanner::Result::Unclosed || isDebris))
                scanner.skipLine();
            if (isInArray || brokenLines.empty() || brokenLines.back() != record.line)
                brokenLines.push_back(record.line);
        } else if (isFirst && !scanner.hasMore()) {
            for (JsonNode& node : unwrapJson(std::move(record.node), source, options))
                intake.add({record.line, std::move(node)});
        } else {
            intake.add(std::move(record));
        }
        isFirst = false;
    }
    intake.finish();
    if (isInArray)
        throw Error("{}, line {}: the array is never closed, so items may be missing. Export the file again.",
                    shownName(source.path), scanner.line());
    constexpr std::string_view broken =
        "The record is not valid JSON. Keys and text need double quotation marks, "
        "and a line break inside text is written \\n.";
    if (options.joinsProject || trimmed(file.text()).starts_with('['))
        refuseLines(source, brokenLines, broken);
    refuseUnlessSlip(source, brokenLines, broken);
}

} // namespace plateau
