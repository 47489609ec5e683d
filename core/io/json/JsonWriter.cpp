#include "core/data/Cells.h"
#include "core/data/LabelLists.h"
#include "core/io/files/AtomicFile.h"
#include "core/io/json/Json.h"
#include "core/io/json/JsonNode.h"
#include "core/io/table/Layouts.h"

#include <QDir>
#include <QHash>
#include <QUrl>

#include <algorithm>

namespace plateau {
namespace {

/// How each column is written: its key, and whether its cells are numbers.
struct JsonLayout
{
    std::vector<std::string> keys;
    std::vector<bool> isNumber; ///< Only if every cell is: a key of mixed types is refused by typed readers.
    std::size_t label = 0;

    explicit JsonLayout(const Output& output)
        : label(columnsWith(output.table.columns, Role::Label).at(0))
    {
        for (const Column& column : output.table.columns) {
            isNumber.push_back((column.role == Role::Numeric && !column.decimalComma) ||
                               keys.size() == output.confidenceColumn ||
                               std::ranges::count(output.numberColumns, keys.size()) > 0 ||
                               (keys.size() == output.predictionColumn && output.classes.empty()));
            keys.push_back(column.name);
        }
        keys[label].clear();
        freeKey("label");
        forEachRow(output.table, [&](std::size_t, std::span<std::string_view> cells) {
            for (std::size_t at = 0; at < cells.size(); ++at)
                isNumber[at] = isNumber[at] && (cells[at].empty() || isJsonNumber(cells[at]));
        });
    }

    [[nodiscard]] bool hasKey(const std::string& key) const { return std::ranges::count(keys, key) > 0; }

    /// Renames the column that has this key, if any.
    void freeKey(const std::string& key)
    {
        std::string other = key;
        while (hasKey(other))
            other = "original_" + other;
        std::ranges::replace(keys, key, other);
    }

    [[nodiscard]] std::string member(std::size_t at, std::string_view cell) const
    {
        return jsonQuoted(keys[at]) + ':' +
               (!isNumber[at]  ? jsonQuoted(cell)
                : cell.empty() ? "null"
                               : std::string(cell));
    }
};

/// The one text that a tool shows: the text cells, or for a plain table a line a feature.
std::string shownJsonText(const Table& table, std::span<const std::string_view> cells)
{
    std::string text;
    std::string features;
    for (std::size_t at = 0; at < cells.size(); ++at) {
        const Column& column = table.columns[at];
        if (column.role == Role::Text && !cells[at].empty())
            text += fmt::format("{}{}", text.empty() ? "" : "\n\n", cells[at]);
        else if (column.role == Role::Numeric || column.role == Role::Categorical)
            features += fmt::format("{}: {}\n", column.name, cells[at]);
    }
    return text.empty() ? features : text;
}

std::string jsonTarget(const Output& output, const JsonLayout& layout, std::string_view cell)
{
    const std::optional<double> number = parseNumber(cell, output.table.columns[layout.label].decimalComma);
    if (output.classes.empty())
        return number ? fmt::format("{}", *number) : "null";
    if (output.answeredColumn)
        return labelList(splitLabels(cell, ';'));
    return cell.empty() ? "[]" : '[' + jsonQuoted(cell) + ']';
}

/// Whether the row has a label, or a prediction, in that column. "None of these" is an empty cell.
bool holdsAnswer(const Output& output, std::span<const std::string_view> cells, std::size_t at)
{
    if (!output.answeredColumn)
        return !cells[at].empty();
    return !cells[at == output.predictionColumn ? *output.confidenceColumn : *output.answeredColumn].empty();
}

/// To a labeling tool, an item is answered only if a person answered it.
std::string_view toolCell(const Output& output, std::span<const std::string_view> cells, std::size_t at)
{
    return at == output.answeredColumn && !output.isPersons(cells) ? "" : cells[at];
}

std::string studioConfig(const Output& output, const std::string& key, bool isImage)
{
    std::string xml =
        fmt::format("<View>\n  <{} name=\"item\" value=\"${}\"/>\n", isImage ? "Image" : "Text", key);
    if (output.classes.empty())
        return xml + "  <Number name=\"label\" toName=\"item\"/>\n</View>\n";
    xml += fmt::format("  <Choices name=\"label\" toName=\"item\" choice=\"{}\">\n",
                       output.answeredColumn ? "multiple" : "single");
    for (const std::string& name : output.classes) {
        QString value = QString::fromStdString(name).toHtmlEscaped();
        value.replace('\n', "&#10;").replace('\r', "&#13;").replace('\t', "&#9;");
        xml += fmt::format("    <Choice value=\"{}\"/>\n", value.toStdString());
    }
    return xml + "  </Choices>\n</View>\n";
}

} // namespace

std::vector<std::string> writeJsonLines(const QString& path, const Output& output, const WriteOptions&,
                                        const Progress& progress)
{
    const Table& table = output.table;
    const JsonLayout layout(output);
    const bool addsText = !layout.hasKey("text") && !columnsWith(table.columns, Role::Text).empty();
    AtomicFile file(path);
    const auto writeRow = [&](std::size_t, std::span<std::string_view> cells) {
        std::string line = addsText ? "{\"text\":" + jsonQuoted(shownJsonText(table, cells)) + ',' : "{";
        for (std::size_t at = 0; at < cells.size(); ++at) {
            const bool isList =
                at == layout.label || (output.answeredColumn && at == output.predictionColumn);
            if (!isList)
                line += layout.member(at, cells[at]);
            else if (const std::string key = at == layout.label ? "label" : layout.keys[at];
                     output.answeredColumn && !holdsAnswer(output, cells, at))
                line += jsonQuoted(key) + ":null";
            else
                line += jsonQuoted(key) + ':' + jsonTarget(output, layout, cells[at]);
            line += at + 1 < cells.size() ? "," : "}\n";
        }
        file.write(line);
    };
    forEachRow(table, writeRow, progress);
    file.commit();
    return {};
}

std::vector<std::string> writeProdigy(const QString& path, const Output& output, const WriteOptions&,
                                      const Progress& progress)
{
    if (output.classes.empty())
        throw Error("Prodigy's choices are classes, and these labels are numbers. Choose another format.");
    const Table& table = output.table;
    JsonLayout layout(output);
    for (const char* key : {"options", "accept", "answer", "config", "score", "priority", "spans", "tokens"})
        layout.freeKey(key);
    AtomicFile file(path);
    const auto writeRow = [&](std::size_t row, std::span<std::string_view> cells) {
        std::string line =
            layout.hasKey("text") ? "{" : "{\"text\":" + jsonQuoted(shownJsonText(table, cells)) + ',';
        for (std::size_t at = 0; at < cells.size(); ++at)
            line += at == layout.label || at == output.labeledByColumn
                        ? ""
                        : layout.member(at, toolCell(output, cells, at)) + ',';
        // An option that is offered and not accepted would count as ruled out.
        const std::vector<std::string> unknown =
            splitLabels(output.unknownColumn ? cells[*output.unknownColumn] : "", ';');
        std::string options;
        for (const std::string& name : output.classes) {
            if (std::ranges::count(unknown, name) == 0)
                options += fmt::format(R"({0}{{"id":{1},"text":{1}}})", options.empty() ? "" : ",",
                                       jsonQuoted(name));
        }
        if (!output.isPersons(cells))
            line += "\"_labeled_by\":" + jsonQuoted(cells[*output.labeledByColumn]) + ',';
        // Without a hash of its own, an item would be read as another answer for one with the same text.
        line += fmt::format(R"("_input_hash":{},"options":[{}],"accept":{},"answer":"{}"}})",
                            std::int32_t(qHash(QByteArrayView(line), row)), options,
                            jsonTarget(output, layout, cells[layout.label]),
                            holdsAnswer(output, cells, layout.label) && output.isPersons(cells) ? "accept"
                                                                                                : "ignore");
        file.write(line + '\n');
    };
    forEachRow(table, writeRow, progress);
    file.commit();
    return {};
}

std::vector<std::string> writeLabelStudio(const QString& path, const Output& output, const WriteOptions&,
                                          const Progress& progress)
{
    const Table& table = output.table;
    const QString configPath =
        QFileInfo(path).dir().filePath(QFileInfo(path).completeBaseName() + ".config.xml");
    output.checkSideFile(configPath);
    JsonLayout layout(output);
    // Label Studio's JSON-MIN export overwrites a field called id with the task's.
    layout.freeKey("id");
    const std::vector<std::size_t> images = columnsWith(table.columns, Role::Image);
    const std::vector<std::size_t> texts = columnsWith(table.columns, Role::Text);
    const bool isImage = !images.empty();
    const std::string key = isImage ? "image" : "text";
    const bool addsText = !isImage && texts.size() != 1;
    if (const std::size_t shown = addsText ? SIZE_MAX : (isImage ? images : texts)[0];
        addsText || layout.keys[shown] != key) {
        layout.freeKey(key);
        if (!addsText)
            layout.keys[shown] = key;
    }
    const QDir root = QFileInfo(QDir(output.imageFolder).absolutePath()).dir();
    const auto result = [&](std::string_view cell) {
        if (cell.empty())
            return std::string(R"("result":[])");
        return fmt::format(
            R"("result":[{{"from_name":"label","to_name":"item","type":"{0}","value":{{"{0}":{1}}}}}])",
            output.classes.empty() ? "number" : "choices", jsonTarget(output, layout, cell));
    };

    AtomicFile file(path);
    file.write("[");
    const auto writeRow = [&](std::size_t row, std::span<std::string_view> cells) {
        std::string data = addsText ? ",\"text\":" + jsonQuoted(shownJsonText(table, cells)) : "";
        for (std::size_t at = 0; at < cells.size(); ++at) {
            if (isImage && at == images[0]) {
                const QString image = QDir(output.imageFolder).absoluteFilePath(QString::fromUtf8(cells[at]));
                data += ",\"image\":\"/data/local-files/?d=" +
                        QUrl::toPercentEncoding(root.relativeFilePath(image), "/").toStdString() + '"';
            } else if (at != layout.label && at != output.predictionColumn && at != output.confidenceColumn &&
                       at != output.labeledByColumn) {
                data += ',' + layout.member(at, toolCell(output, cells, at));
            }
        }
        // An annotation is a person's work. Any other label is offered as a prediction.
        const bool isAnnotated = holdsAnswer(output, cells, layout.label) && output.isPersons(cells);
        std::string task =
            fmt::format(R"({}{{"data":{{{}}},"annotations":[{}])", row == 0 ? "\n" : ",\n", data.substr(1),
                        !isAnnotated ? "" : '{' + result(cells[layout.label]) + '}');
        if (output.predictionColumn && holdsAnswer(output, cells, *output.predictionColumn)) {
            const std::string_view score =
                output.confidenceColumn && !output.classes.empty() ? cells[*output.confidenceColumn] : "";
            task +=
                fmt::format(R"(,"predictions":[{{"model_version":"plateau","score":{},{}}}])",
                            isJsonNumber(score) ? score : "null", result(cells[*output.predictionColumn]));
        } else if (!output.isPersons(cells)) {
            task += fmt::format(R"(,"predictions":[{{"model_version":"plateau-{}",{}}}])",
                                cells[*output.labeledByColumn], result(cells[layout.label]));
        }
        file.write(task + '}');
    };
    forEachRow(table, writeRow, progress);
    file.write("\n]\n");
    AtomicFile config(configPath);
    config.write(studioConfig(output, key, isImage));
    progress.check();
    config.commit();
    file.commit();

    std::vector<std::string> notes{
        fmt::format("Before importing the tasks, paste {} into the Label Studio project's "
                    "labeling interface.",
                    QFileInfo(configPath).fileName().toStdString())};
    if (isImage)
        notes.push_back(fmt::format(
            "To see the images, start Label Studio with LABEL_STUDIO_LOCAL_FILES_SERVING_ENABLED=true "
            "and LABEL_STUDIO_LOCAL_FILES_DOCUMENT_ROOT={}, and add {} as local storage.",
            root.path().toStdString(), output.imageFolder.toStdString()));
    return notes;
}

} // namespace plateau
