#include "core/io/json/ToolExports.h"

#include "core/io/Warnings.h"
#include "core/io/exported/ReadBack.h"
#include "core/io/table/ColumnNames.h"

#include <QDir>
#include <QRegularExpression>
#include <QUrl>

#include "core/io/exported/ExportColumns.h"
#include "core/io/table/Layouts.h"
#include "core/io/tools/Judgments.h"
#include <algorithm>
#include <functional>
#include <set>

namespace plateau {
namespace {

struct ToolItem
{
    std::size_t line = 0;
    const JsonNode* data = nullptr;
    Judgments judgments = {};
};

/// Items in the order in which they first appear. Records with the same identity are one item.
struct ToolItems
{
    std::vector<ToolItem> list;
    std::unordered_map<std::string, std::size_t> positions;

    ToolItem& of(const std::string& identity, const JsonRecord& record)
    {
        const auto [entry, isNew] = positions.try_emplace(identity, list.size());
        if (isNew)
            list.push_back({record.line, &record.node});
        return list[entry->second];
    }
};

/// The file near the export that one of Label Studio's own URLs stands for; other text as it is.
std::string studioLocalPath(const std::string& url, const Source& source)
{
    constexpr std::string_view local = "/data/local-files/?d=";
    if (!url.starts_with(local) && !url.starts_with("/data/upload/"))
        return url;
    const QString path = QUrl::fromPercentEncoding(
        QByteArray::fromStdString(url.substr(url.starts_with(local) ? local.size() : 6)));
    const QString name = path.section('/', -1);
    static const QRegularExpression prefix("^[0-9a-f]{8}-");
    const QString original = QString(name).remove(prefix);
    const QDir folder = QFileInfo(source.path).dir();
    for (const QString& candidate :
         QStringList{path, path.section('/', 1), name, "images/" + name, original, "images/" + original}) {
        if (QFileInfo(folder, candidate).isFile())
            return candidate.toStdString();
    }
    return (url.starts_with(local) ? path : original).toStdString();
}

void putToolItems(Source& source, std::span<const ToolItem> items, const std::set<std::string>& leftOut,
                  JsonRows& rows, const ClassNames& questions = {})
{
    JudgmentSettler settler(source, questions);
    for (const ToolItem& item : items) {
        rows.setLine(item.line);
        for (const JsonNode& member : item.data->children) {
            if (leftOut.contains(member.key))
                continue;
            if (member.key == "label")
                rows.put("original_label", member.cell(), Role::Ignored);
            else if (member.isScalar())
                rows.put(member.key, studioLocalPath(member.text, source));
            else
                rows.put(member.key, member);
        }
        const JudgmentSettler::Cells cells =
            settler.settle(source.table.rowCount(), item.line, item.judgments);
        rows.put("label", cells.label, Role::Label);
        if (!cells.all.empty())
            rows.put("all_label", cells.all, Role::Ignored);
        if (!cells.unknown.empty())
            rows.put(std::string(unknownColumnName), cells.unknown, Role::Ignored);
        rows.endRow();
    }
    settler.finish();
}

/// Of the questions that a project asked, the one with the surest label name, or else the most answers.
std::string chooseStudioQuestion(const std::map<std::string, std::size_t>& counts, Source& source)
{
    if (counts.empty())
        return {};
    const std::string chosen = std::ranges::max_element(counts, {}, [](const auto& entry) {
                                   return std::pair(labelNameRank(entry.first).has_value(), entry.second);
                               })->first;
    if (counts.size() > 1)
        warn(source, "The annotations answer {} questions. The labels are the answers to {}.", counts.size(),
             excerpt(chosen));
    return chosen;
}

/// Storage has a record for each annotation, with the task inside it. Any other record is a task.
bool isStoredAnnotation(const JsonNode& record)
{
    return record["result"].isArray() && record["task"]["data"].isObject();
}

/// Whether a person gave it as a class or a number, and not as a region or a text.
bool isStudioAnswer(const JsonNode& result)
{
    const std::string& type = result["type"].text;
    return (type == "choices" || type == "rating" || type == "number" || type == "taxonomy") &&
           !result["value"].has("start") && !result["value"].has("x");
}

/// Adds the annotations in `record` that were not skipped. Storage may hold one several times, and the last
/// counts.
void addStudioAnnotations(const JsonNode& record, std::vector<const JsonNode*>& annotations)
{
    const std::span<const JsonNode> found =
        isStoredAnnotation(record)
            ? std::span(&record, 1)
            : std::span(record[record.has("annotations") ? "annotations" : "completions"].children);
    std::erase_if(annotations, [&](const JsonNode* earlier) {
        return earlier->has("id") && std::ranges::any_of(found, [&](const JsonNode& each) {
                   return each["id"].text == (*earlier)["id"].text;
               });
    });
    for (const JsonNode& annotation : found) {
        if (annotation["was_cancelled"].text != "true" && annotation["skipped"].text != "true")
            annotations.push_back(&annotation);
    }
}

Judgment studioJudgment(const JsonNode& annotation, const std::string& question)
{
    const JsonNode& person = annotation["completed_by"];
    Judgment judgment{person.isScalar() ? person.text
                                        : person[person["email"].text.empty() ? "id" : "email"].text};
    for (const JsonNode& result : annotation["result"].children) {
        if (isStudioAnswer(result) && result["from_name"].text == question)
            judgment.classes.merge(classesInAnswer(
                {.kind = JsonNode::Kind::Array, .children = {result["value"][result["type"].text]}}));
    }
    return judgment;
}

} // namespace

ToolReader toolReaderFor(const JsonNode& first)
{
    if (isStoredAnnotation(first) ||
        (first["data"].isObject() &&
         (first.has("annotations") || first.has("completions") || first.has("predictions"))))
        return readLabelStudioTasks;
    // Records that were made of Label Studio's CSV have their keys in its order, and are read as that table
    // is.
    const auto place = [&](std::string_view key) {
        return std::ranges::find(first.children, key, &JsonNode::key);
    };
    if (first.has("annotation_id") && first.has("annotator") && place("id") < place("annotation_id") &&
        first.has("lead_time"))
        return readLabelStudioMin;
    const std::string& answer = first["answer"].text;
    if ((answer == "accept" || answer == "reject" || answer == "ignore") &&
        (first.has("_input_hash") || first.has("label") || first.has("options") || first.has("accept")))
        return readProdigy;
    return nullptr;
}

void readLabelStudioTasks(Source& source, std::span<const JsonRecord> records, JsonRows& rows)
{
    ToolItems items;
    std::vector<std::vector<const JsonNode*>> annotations; // For each item.
    for (const JsonRecord& record : records) {
        const JsonNode& task = isStoredAnnotation(record.node) ? record.node["task"] : record.node;
        const JsonNode& data = task["data"].isObject() ? task["data"] : task;
        ToolItem& item = items.of(task["id"].text.empty() ? std::to_string(items.list.size())
                                                          : task["id"].text + data.cell(),
                                  record);
        item.data = &data;
        annotations.resize(items.list.size());
        addStudioAnnotations(record.node, annotations[std::size_t(&item - items.list.data())]);
    }
    std::map<std::string, std::size_t> counts;
    for (std::vector<const JsonNode*>& given : annotations) {
        const auto isTruth = [](const JsonNode* annotation) {
            return (*annotation)["ground_truth"].text == "true";
        };
        if (std::ranges::any_of(given, isTruth))
            std::erase_if(given, std::not_fn(isTruth));
        for (const JsonNode* annotation : given) {
            for (const JsonNode& result : (*annotation)["result"].children) {
                if (isStudioAnswer(result))
                    ++counts[result["from_name"].text];
            }
        }
    }
    const std::string question = chooseStudioQuestion(counts, source);
    if (counts.empty())
        warn(source, "No task has an annotation with a choice or a number, so none is labeled. Predictions, "
                     "regions and spans are not read as labels.");
    for (std::size_t at = 0; at < annotations.size() && !counts.empty(); ++at) {
        for (const JsonNode* annotation : annotations[at])
            items.list[at].judgments.push_back(studioJudgment(*annotation, question));
    }
    putToolItems(source, items.list, {}, rows);
}

void readLabelStudioMin(Source& source, std::span<const JsonRecord> records, JsonRows& rows)
{
    // An answer has its question's name, and stands between the task's id and the annotation's. A data field
    // called id moves the id to the front, so what tasks have without an annotation is no answer, and of
    // the others only label names and the last that repeats its values are sure to be.
    const auto isAnnotated = [](const JsonRecord& record) {
        return !record.node["annotation_id"].text.empty() || !record.node["annotator"].text.empty();
    };
    // Annotations that never were on a server have no ids, and then only a label name shows them.
    const bool hasIds = std::ranges::any_of(records, isAnnotated);
    std::set<std::string> data{"id", "annotator"};
    std::map<std::string, std::set<std::string>> values;
    std::map<std::string, std::size_t> filled;
    for (const JsonRecord& record : records) {
        for (const JsonNode& member : record.node.children) {
            if (!isAnnotated(record) && !member.cell().empty() && (hasIds || !labelNameRank(member.key)))
                data.insert(member.key);
            values[member.key].insert(member.cell());
            ++filled[member.key];
        }
    }
    std::map<std::string, std::size_t> counts;
    for (const JsonRecord& record : records) {
        const auto& members = record.node.children;
        const auto end = std::ranges::find(members, "annotation_id", &JsonNode::key);
        const JsonNode* last = nullptr;
        const auto repeats = [&](const JsonNode* member) {
            return member && values[member->key].size() < filled[member->key];
        };
        for (auto member = std::ranges::find(members.begin(), end, "id", &JsonNode::key);
             member != end && end != members.end(); ++member) {
            if (data.contains(member->key) || isTextName(member->key))
                continue;
            if (labelNameRank(member->key))
                ++counts[member->key];
            last = repeats(&*member) || !repeats(last) ? &*member : last;
        }
        if (last && !labelNameRank(last->key))
            ++counts[last->key];
    }
    const std::string question = chooseStudioQuestion(counts, source);

    const auto isPartOfEach = [&](const std::string& key) {
        return filled[key] == records.size() && (isTextName(key) || key == "image" || key == "url");
    };
    ToolItems items;
    for (const JsonRecord& record : records) {
        // A data field called id replaces the task's own, and different tasks may share it.
        std::string identity = record.node["id"].text;
        for (const JsonNode& member : record.node.children) {
            if (isPartOfEach(member.key))
                identity += '\n' + member.cell();
        }
        if (ToolItem& item = items.of(identity, record);
            isAnnotated(record) || !record.node[question].text.empty())
            item.judgments.push_back({record.node["annotator"].text, classesInAnswer(record.node[question])});
    }
    putToolItems(
        source, items.list,
        {question, "annotator", "annotation_id", "created_at", "updated_at", "lead_time", "agreement"}, rows);
    // The answers to the other questions are no features.
    for (const auto& [name, count] : counts) {
        if (const auto column = columnNamed(source.table.columns, name))
            source.declaredRoles.emplace(*column, Role::Ignored);
    }
}

void readProdigy(Source& source, std::span<const JsonRecord> records, JsonRows& rows)
{
    std::set<std::string> leftOut{"label", "answer",   "accept", "options", "config",
                                  "score", "priority", "spans",  "tokens"};
    std::set<std::string> questions;
    ToolItems items;
    for (const JsonRecord& record : records) {
        const JsonNode& node = record.node;
        for (const JsonNode& member : node.children) {
            if (member.key.starts_with('_'))
                leftOut.insert(member.key);
        }
        // The hash has 32 bits, so different texts share one in any large file.
        const std::string identity =
            node["_input_hash"].text + '\n' + node["text"].text + '\n' + node["image"].text;
        ToolItem& item = items.of(identity.size() > 2 ? identity : node.cell(), record);
        const std::string& answer = node["answer"].text;
        const std::string& annotator = node[node.has("_annotator_id") ? "_annotator_id" : "_session_id"].text;
        if (node.has("options") || node.has("accept")) {
            if (answer == "accept")
                item.judgments.push_back({annotator, classesInAnswer(node["accept"])});
        } else if (const std::string& question = node["label"].text; !question.empty()) {
            questions.insert(question);
            if (answer == "accept" || answer == "reject")
                addYesOrNo(item.judgments, annotator, question, answer == "accept");
        }
    }
    // Of two classes, to reject one is to choose the other.
    for (ToolItem& item : items.list) {
        for (Judgment& judgment : item.judgments) {
            if (questions.size() == 2 && !source.hasLabelSets && judgment.classes.empty() &&
                judgment.ruledOut.size() == 1)
                judgment.classes = {judgment.ruledOut.contains(*questions.begin()) ? *questions.rbegin()
                                                                                   : *questions.begin()};
        }
    }
    putToolItems(source, items.list, leftOut, rows, questions);

    // The score in meta is a model's opinion of the label.
    const std::vector<Column>& columns = source.table.columns;
    for (std::size_t position = 0; position < columns.size(); ++position) {
        if (columns[position].name.starts_with("meta."))
            source.declaredRoles.emplace(position, Role::Ignored);
    }
}

void mendAsreviewLabels(Table& table)
{
    const auto isOwn = [](const Column& column) { return column.name.starts_with("asreview_"); };
    if (std::ranges::none_of(table.columns, isOwn))
        return;
    const std::optional<std::size_t> label = likeliestLabelColumn(table.columns);
    if (!label)
        return;
    static const std::map<std::string_view, std::string_view> decisions{
        {"", ""}, {"1", "1"}, {"1.0", "1"}, {"0", "0"}, {"0.0", "0"}, {"-1", ""}, {"-1.0", ""}};
    Table mended;
    mended.columns = table.columns;
    std::vector<std::string_view> cells;
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        table.split(row, cells);
        std::string_view& cell = cells[*label];
        if (!decisions.contains(cell))
            return;
        cell = decisions.at(cell);
        mended.append(cells);
    }
    table = std::move(mended);
}

} // namespace plateau
