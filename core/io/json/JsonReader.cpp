#include "core/data/Cells.h"
#include "core/io/Warnings.h"
#include "core/io/files/FolderFiles.h"
#include "core/io/files/TextFile.h"
#include "core/io/json/Json.h"
#include "core/io/json/JsonScanner.h"
#include "core/io/json/JsonWrappers.h"
#include "core/io/json/ToolExports.h"
#include "core/io/table/TableShaper.h"
#include "core/io/tools/PeoplesFiles.h"

#include <QFile>
#include <QFileInfo>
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
        // spaCy's examples are pairs such as ["a text", {"cats": {...}}].
        if (std::vector<JsonNode>& pair = record.node.children;
            record.node.isArray() && pair.size() == 2 && pair[1].has("cats")) {
            JsonNode example = std::move(pair[1]);
            example.children.insert(example.children.begin(), {pair[0].kind, "text", pair[0].text, {}});
            record.node = std::move(example);
        }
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

constexpr std::string_view brokenRecord = "The record is not valid JSON. Keys and text need double quotation "
                                          "marks, and a line break inside text is written \\n.";

/// Gives `intake` the records of one file. In a folder, a file's only object is one record, and wraps no
/// others.
/// @return the lines of the records that are broken.
std::vector<std::size_t> scanRecords(TextFile& file, Source& source, JsonIntake& intake,
                                     const ReadOptions& options, const Progress& progress, bool isInFolder)
{
    JsonScanner scanner(file.text(), shownName(source.path));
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
        } else if (isFirst && !scanner.hasMore() && (!isInFolder || record.node["data"].isArray())) {
            for (JsonNode& node : unwrapJson(std::move(record.node), source, options))
                intake.add({record.line, std::move(node)});
        } else {
            intake.add(std::move(record));
        }
        isFirst = false;
    }
    if (isInArray)
        throw Error("{}, line {}: the array is never closed, so items may be missing. Export the file again.",
                    shownName(source.path), scanner.line());
    return brokenLines;
}

/// Label Studio's storage gives its files a number and no extension.
bool holdsJson(const QString& path)
{
    const QString extension = QFileInfo(path).suffix().toLower();
    if (!extension.isEmpty())
        return extension == "json" || extension == "jsonl" || extension == "ndjson";
    QFile file(path);
    return file.open(QIODevice::ReadOnly) &&
           startsLikeJson({.start = sniffableText(file.read(256).toStdString())});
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
    JsonIntake intake(source, options);
    const std::vector<std::size_t> brokenLines = scanRecords(file, source, intake, options, progress, false);
    intake.finish();
    if (options.joinsProject || trimmed(file.text()).starts_with('['))
        refuseLines(source, brokenLines, brokenRecord);
    refuseUnlessSlip(source, brokenLines, brokenRecord);
}

void readRecords(Source& source, const ReadOptions& options,
                 const std::function<void(const std::function<void(JsonNode)>&)>& produce)
{
    JsonIntake intake(source, options);
    std::size_t count = 0;
    produce([&](JsonNode record) { intake.add({++count, std::move(record)}); });
    intake.finish();
}

Match sniffJsonFolder(const Probe& probe)
{
    constexpr qsizetype filesToLookAt = 200;
    if (!probe.isFolder)
        return Match::No;
    const QStringList names = listFolder(probe.path, {}, filesToLookAt);
    const auto records =
        std::ranges::count_if(names, [&](const QString& name) { return holdsJson(probe.path + '/' + name); });
    return 4 * records > 3 * names.size() ? Match::Certain : Match::No;
}

void readJsonFolder(Source& source, const ReadOptions& options, const Progress& progress)
{
    if (!QFileInfo(source.path).isDir())
        throw Error("{} is not a folder. Choose a folder of JSON files.", shownName(source.path));
    const QStringList names = listFolder(source.path, progress);
    JsonIntake intake(source, options);
    std::vector<std::string> others;
    std::vector<TablePart> parts;
    for (qsizetype done = 0; done < names.size(); ++done) {
        progress.step("Reading", std::size_t(done), std::size_t(names.size()));
        Source part{.path = source.path + '/' + names[done]};
        if (!holdsJson(part.path)) {
            others.push_back(names[done].toStdString());
            continue;
        }
        TextFile file(part, options, {progress.stop});
        refuseLines(part, scanRecords(file, part, intake, options, {progress.stop}, true), brokenRecord);
        parts.push_back({names[done], source.table.rowCount()});
        for (const Warning& warning : part.warnings)
            source.warnings.push_back(
                {0, fmt::format("{}: {}", names[done].toStdString(), warning.message), warning.remedy});
    }
    intake.finish();
    nameAnnotatorsByFile(source, parts);
    if (!others.empty())
        warn(source, "Files that hold no JSON were left out: {}.", excerptList(others));
}

} // namespace plateau
