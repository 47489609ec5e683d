#include "app/cli/Commands.h"
#include "app/cli/ReadingOptions.h"
#include "app/cli/Terminal.h"
#include "core/data/GivenLabels.h"
#include "core/io/Warnings.h"
#include "core/task/TaskTraits.h"

#include <QJsonArray>
#include <QJsonObject>

#include <algorithm>

namespace plateau::cli {
namespace {

/// The label column. The different values of one of numbers are not classes.
GivenLabels inspectedLabels(const Source& source, const TaskTraits& task)
{
    GivenLabels labels = task.given(source.table);
    if (!task.hasClasses)
        labels.classes.clear();
    return labels;
}

QJsonObject sourceJson(const Source& source, std::size_t rowCount, const TaskTraits& task)
{
    QJsonArray columns;
    QJsonValue labelColumn;
    for (const Column& column : source.table.columns) {
        columns.append(
            QJsonObject{{"name", jsonText(column.name)}, {"kind", jsonText(roleName(column.role))}});
        if (column.role == Role::Label)
            labelColumn = jsonText(column.name);
    }
    const GivenLabels labels = inspectedLabels(source, task);
    QJsonObject classes;
    for (std::size_t index = 0; index < labels.classes.size(); ++index)
        classes[jsonText(labels.classes[index])] = qint64(labels.counts[index]);
    QJsonArray warnings;
    for (const Warning& warning : source.warnings)
        warnings.append(QJsonObject{{"line", qint64(warning.line)},
                                    {"message", jsonText(withFlag(warning.message, warning.remedy))}});
    QJsonArray rows;
    for (std::size_t row = 0; row < rowCount; ++row)
        rows.append(jsonTexts(source.table.row(row)));

    return {{"format", jsonText(source.format)},
            {"encoding", source.encoding.empty() ? QJsonValue() : jsonText(source.encoding)},
            {"delimiter", source.delimiter ? jsonText({&*source.delimiter, 1}) : QJsonValue()},
            {"header", source.header},
            {"index_base", source.indexBase ? *source.indexBase : QJsonValue()},
            {"embedding_width", qint64(source.table.embeddings.width)},
            {"items", qint64(source.table.rowCount())},
            {"columns", columns},
            {"label_column", labelColumn},
            {"task", jsonText(task.name)},
            {"classes", classes},
            {"unlabeled", qint64(labels.unlabeled)},
            {"warnings", warnings},
            {"rows", rows}};
}

void printSourceFacts(const Source& source, const TaskTraits& task)
{
    TextRows facts{{"Format", source.format}};
    if (!source.encoding.empty())
        facts.push_back({"Encoding", source.encoding});
    if (source.delimiter) {
        facts.push_back({"Delimiter", fmt::format("\"{}\"", *source.delimiter)});
        facts.push_back({"Header", source.header ? "yes" : "no"});
    }
    if (source.indexBase)
        facts.push_back({"Index base", std::to_string(*source.indexBase)});
    if (source.table.embeddings.width > 0)
        facts.push_back({"Embeddings", fmt::format("{} numbers an item", source.table.embeddings.width)});
    const GivenLabels labels = inspectedLabels(source, task);
    facts.push_back({"Items", fmt::format("{} ({} unlabeled)", source.table.rowCount(), labels.unlabeled)});
    if (!task.hasClasses)
        facts.push_back({"Labels", std::string(task.answers)});
    printTable(facts);

    TextRows columns{{"Column", "Name", "Role"}};
    for (const Column& column : source.table.columns)
        columns.push_back(
            {std::to_string(columns.size()), shortened(column.name, 50), std::string(roleName(column.role))});
    printLine();
    printTable(columns);

    if (labels.classes.empty())
        return;
    TextRows classes{{"Class", "Items"}};
    for (std::size_t index = 0; index < labels.classes.size(); ++index)
        classes.push_back({shortened(labels.classes[index], 50), std::to_string(labels.counts[index])});
    printLine();
    printTable(classes, 1);
}

/// Of a wide table, shows the first columns and the last, which is where labels usually are.
void printSourceRows(const Table& table, std::size_t rowCount)
{
    constexpr std::size_t shown = 6;
    const int length = table.columns.size() <= 3 ? 60 : 20;
    TextRows rows;
    const auto add = [&](std::string first, std::vector<std::string> cells) {
        if (cells.size() > shown + 1) {
            cells.erase(cells.begin() + shown, cells.end() - 1);
            cells[shown - 1] = "…";
        }
        rows.push_back({std::move(first)});
        for (const std::string& cell : cells)
            rows.back().push_back(shortened(cell, length));
    };
    std::vector<std::string> names(table.columns.size());
    std::ranges::transform(table.columns, names.begin(), &Column::name);
    add("Item", names);
    for (std::size_t row = 0; row < rowCount; ++row)
        add(std::to_string(row + 1), table.row(row));
    printLine();
    printTable(rows);
}

void runInspect(const Arguments& arguments)
{
    const Value rows = arguments.valueOr("--rows", std::to_string(previewRows));
    std::size_t rowCount = rows.text == "all" ? SIZE_MAX : rows.whole();
    const Source source = readData(arguments.path(0), arguments);
    rowCount = std::min(rowCount, source.table.rowCount());
    const auto named = arguments.value("--task");
    const TaskTraits& task = named ? *findTask(named->text) : likelyTask(source.table);

    if (arguments.json()) {
        printJson(sourceJson(source, rowCount, task));
        return;
    }
    printSourceFacts(source, task);
    if (rowCount > 0)
        printSourceRows(source.table, rowCount);
}

} // namespace

Command inspectCommand()
{
    const OptionGroup own{
        "Options", {{"--rows", "N|all", fmt::format("How many rows to show (default {}).", previewRows)}}};
    return {"inspect",
            {"DATA"},
            "Show how a file would be read.",
            "Long cells and wide tables are shortened, except with --json.",
            {own, readingOptions()},
            runInspect};
}

} // namespace plateau::cli
