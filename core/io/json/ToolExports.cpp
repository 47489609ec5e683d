#include "core/io/json/ToolExports.h"

#include "core/data/LabelLists.h"
#include "core/io/Warnings.h"
#include "core/io/exported/ReadBack.h"
#include "core/io/table/ColumnNames.h"

#include <QDir>
#include <QRegularExpression>
#include <QUrl>

#include <algorithm>
#include <set>

namespace plateau {
namespace {

struct ToolItem
{
    std::size_t line = 0;
    const JsonNode* data = nullptr;
    std::set<std::string> answers;
    std::set<std::string> rejected;
    std::set<std::set<std::string>> verdicts = {}; ///< The different sets that single annotations gave.

    void take(const JsonNode& value);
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
            list.push_back({record.line, &record.node, {}, {}});
        return list[entry->second];
    }
};

void addToolAnswers(const JsonNode& value, std::set<std::string>& answers)
{
    if (!value.text.empty())
        answers.insert(value.text);
    for (const JsonNode& child : value.children)
        addToolAnswers(child, answers);
}

void ToolItem::take(const JsonNode& value)
{
    std::set<std::string> verdict;
    addToolAnswers(value, verdict);
    answers.insert(verdict.begin(), verdict.end());
    verdicts.insert(std::move(verdict));
}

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
                  JsonRows& rows)
{
    std::vector<std::size_t> disputedLines;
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
        const std::vector answers(item.answers.begin(), item.answers.end());
        const bool isDisputed = (source.hasLabelSets ? item.verdicts.size() : answers.size()) > 1 ||
                                std::ranges::any_of(answers, [&](const std::string& answer) {
                                    return item.rejected.contains(answer);
                                });
        if (isDisputed || (source.hasLabelSets ? item.verdicts.empty() : answers.empty()))
            rows.put("label", "", Role::Label);
        else
            rows.put("label", source.hasLabelSets ? labelList(answers) : answers.front(), Role::Label);
        source.offersLabelSets = source.offersLabelSets ||
                                 (!source.hasLabelSets && item.verdicts.size() == 1 && answers.size() > 1);
        if (isDisputed) {
            rows.put("all_label", labelList(answers), Role::Ignored);
            disputedLines.push_back(item.line);
        }
        rows.endRow();
    }
    warnOfLines(
        source, disputedLines,
        "The item has answers that differ, or several classes. It was left unlabeled for you to decide, "
        "with the answers in the column all_label." +
            std::string(source.offersLabelSets ? " To keep them all, let an item have several classes." : ""),
        {FileOption::LabelSets, "let an item have several classes"});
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

/// The results that people gave as a class or a number: no predictions, drafts, skips or regions.
std::vector<const JsonNode*> studioResults(const JsonNode& task)
{
    const auto& annotations = task[task.has("annotations") ? "annotations" : "completions"].children;
    const auto isTruth = [](const JsonNode& annotation) { return annotation["ground_truth"].text == "true"; };
    const bool hasTruth = std::ranges::any_of(annotations, isTruth);
    std::vector<const JsonNode*> results;
    for (const JsonNode& annotation : annotations) {
        if (annotation["was_cancelled"].text == "true" || annotation["skipped"].text == "true" ||
            (hasTruth && !isTruth(annotation)))
            continue;
        for (const JsonNode& result : annotation["result"].children) {
            const std::string& type = result["type"].text;
            if (type == "choices" || type == "rating" || type == "number")
                results.push_back(&result);
        }
    }
    return results;
}

} // namespace

ToolReader toolReaderFor(const JsonNode& first)
{
    if (first["data"].isObject() &&
        (first.has("annotations") || first.has("completions") || first.has("predictions")))
        return readLabelStudioTasks;
    if (first.has("annotation_id") && first.has("annotator") && first.has("id") && first.has("lead_time"))
        return readLabelStudioMin;
    const std::string& answer = first["answer"].text;
    if ((answer == "accept" || answer == "reject" || answer == "ignore") &&
        (first.has("_input_hash") || first.has("label") || first.has("options") || first.has("accept")))
        return readProdigy;
    return nullptr;
}

void readLabelStudioTasks(Source& source, std::span<const JsonRecord> records, JsonRows& rows)
{
    std::map<std::string, std::size_t> counts;
    for (const JsonRecord& record : records) {
        for (const JsonNode* result : studioResults(record.node))
            ++counts[(*result)["from_name"].text];
    }
    const std::string question = chooseStudioQuestion(counts, source);
    if (counts.empty())
        warn(source, "No task has an annotation with a choice or a number, so none is labeled. Predictions, "
                     "regions and spans are not read as labels.");
    std::vector<ToolItem> items;
    for (const auto& [line, task] : records) {
        items.push_back({line, task["data"].isObject() ? &task["data"] : &task, {}, {}});
        for (const JsonNode* result : studioResults(task)) {
            if ((*result)["from_name"].text == question)
                items.back().take((*result)["value"][(*result)["type"].text]);
        }
        const auto isGiven = [](const JsonNode& annotation) {
            return annotation["was_cancelled"].text != "true" && annotation["skipped"].text != "true";
        };
        if (!counts.empty() && items.back().verdicts.empty() &&
            std::ranges::any_of(task["annotations"].children, isGiven))
            items.back().verdicts.emplace();
    }
    putToolItems(source, items, {}, rows);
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
            item.take(record.node[question]);
    }
    putToolItems(
        source, items.list,
        {question, "annotator", "annotation_id", "created_at", "updated_at", "lead_time", "agreement"}, rows);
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
        if (node.has("options") || node.has("accept")) {
            if (answer == "accept")
                item.take(node["accept"]);
        } else if (const std::string& question = node["label"].text; !question.empty()) {
            questions.insert(question);
            if (answer == "accept" || answer == "reject")
                (answer == "accept" ? item.answers : item.rejected).insert(question);
        }
    }
    if (questions.size() == 1 && !source.hasLabelSets)
        questions.insert("not " + *questions.begin());
    std::size_t onlyRuledOut = 0;
    for (ToolItem& item : items.list) {
        const bool ruledOutAll = !questions.empty() && item.rejected.size() == questions.size();
        if (item.verdicts.empty() && (ruledOutAll || !item.answers.empty()))
            item.verdicts.insert(item.answers);
        if (source.hasLabelSets && !item.verdicts.empty())
            continue;
        if (questions.size() == 2 && item.rejected.size() == 1 && !source.hasLabelSets)
            item.answers.insert(item.rejected.contains(*questions.begin()) ? *questions.rbegin()
                                                                           : *questions.begin());
        onlyRuledOut += item.answers.empty() && !item.rejected.empty() ? 1 : 0;
    }
    if (onlyRuledOut > 0)
        warn(source,
             "Items with only rejections were left unlabeled ({}): ruling a class out does not say which one "
             "applies.",
             onlyRuledOut);
    putToolItems(source, items.list, leftOut, rows);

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
