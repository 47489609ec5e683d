#include "app/cli/ItemList.h"

#include "app/cli/Terminal.h"
#include "core/data/References.h"
#include "core/io/table/ColumnNames.h"
#include "core/labels/AcceptedGuess.h"

#include <QDateTime>
#include <QJsonArray>

#include <array>

namespace plateau::cli {
namespace {

const char* stateName(Mark::State state)
{
    constexpr std::array names{"open", "labeled", "later", "excluded", "conflict"};
    return names.at(std::size_t(state));
}

QJsonObject itemJson(const Project& project, ItemId item, std::span<const Prediction> predictions)
{
    const Labels& labels = project.labels();
    const Mark mark = labels.markOf(item);
    const Event* source = project.log().sourceOf(item);
    const bool hasAuthor = source != nullptr && source->reason != Reason::Given;
    QJsonObject json{{"item", item + 1},
                     {"state", stateName(mark.state)},
                     {"label", source != nullptr ? labelJson(project, mark.label) : QJsonValue()},
                     {"annotator", hasAuthor ? jsonText(source->annotator) : QJsonValue()},
                     {"time", hasAuthor
                                  ? QDateTime::fromMSecsSinceEpoch(source->time).toUTC().toString(Qt::ISODate)
                                  : QJsonValue()},
                     {"note", jsonText(labels.noteOf(item))},
                     {"flagged", labels.flags().contains(item)},
                     {"cells", cellsJson(project, item)}};
    if (source != nullptr && acceptsGuess(*source))
        json["accepted_guess"] = true;
    if (!predictions.empty()) {
        json["predicted"] = labelJson(project, predictions[item].label);
        json["confidence"] = predictions[item].confidence;
    }
    return json;
}

std::vector<std::string> itemRow(const Project& project, ItemId item, std::span<const Prediction> predictions)
{
    const Labels& labels = project.labels();
    const Mark mark = labels.markOf(item);
    std::string label = mark.state == Mark::State::Labeled ? shownLabel(project, mark.label)
                                                           : fmt::format("({})", stateName(mark.state));
    std::vector<std::string> row{std::to_string(item + 1), std::move(label)};
    if (!predictions.empty())
        row.push_back(fmt::format("{} ({:.3g})", shownLabel(project, predictions[item].label),
                                  predictions[item].confidence));
    std::string content = labels.flags().contains(item) ? "[flagged] " : "";
    if (!labels.noteOf(item).empty())
        content += fmt::format("[{}] ", shortened(labels.noteOf(item), 80));
    row.push_back(content + itemContent(project, item));
    return row;
}

} // namespace

QJsonObject cellsJson(const Project& project, ItemId item)
{
    const std::vector<std::string> cells = project.cells(item);
    QJsonObject content;
    for (std::size_t index = 0; index < cells.size(); ++index) {
        const Column& column = project.columns()[index];
        QString name = jsonText(column.name);
        while (content.contains(name))
            name += QString(" (%1)").arg(index + 1);
        if (!showsAnswer(column))
            content[name] = jsonText(cells[index]);
    }
    return content;
}

std::string itemContent(const Project& project, ItemId item)
{
    const std::vector<std::string> cells = readableCells(project.columns(), project.cells(item));
    std::string texts;
    std::string values;
    for (std::size_t index = 0; index < cells.size(); ++index) {
        const Column& column = project.columns()[index];
        if (column.role == Role::Text)
            texts += cells[index] + "  ";
        else if (column.role == Role::Image)
            texts += project.imagePath(cells[index]).toStdString() + "  ";
        else if (isFeature(column.role))
            values += fmt::format("{}={}  ", column.name, cells[index]);
    }
    return shortened(texts + values, texts.empty() ? 100 : 400);
}

std::string shownLabel(const Project& project, const Label& label)
{
    return project.task().print(project.labels(), label, 7);
}

QJsonValue labelJson(const Project& project, const Label& label)
{
    const PlainLabel plain = project.task().plain(project.labels(), label);
    if (const auto* names = std::get_if<std::vector<std::string>>(&plain))
        return jsonTexts(*names);
    const auto* name = std::get_if<std::string>(&plain);
    return name ? jsonText(*name) : QJsonValue(std::get<double>(plain));
}

Option limitOption()
{
    return {"-n", "N|all", "How many items to list (default: 20)."};
}

std::size_t limitFrom(const Arguments& arguments)
{
    const Value given = arguments.valueOr("-n", "20");
    return given.text == "all" ? SIZE_MAX : given.whole(1);
}

void printRest(std::size_t shown, std::size_t total)
{
    flushOutput();
    if (shown < total)
        printMessage(fmt::format("These are {} of {}. For the rest: -n all", shown, total));
}

void printItems(const Arguments& arguments, const Project& project, std::span<const ItemId> items,
                std::span<const Prediction> predictions)
{
    const std::span<const ItemId> shown = items.first(std::min(items.size(), limitFrom(arguments)));
    QJsonArray list;
    TextRows rows{{"Item", "Label", "Content"}};
    if (!predictions.empty())
        rows.front() = {"Item", "Label", "Prediction", "Content"};
    for (const ItemId item : shown) {
        if (arguments.json())
            list.append(itemJson(project, item, predictions));
        else
            rows.push_back(itemRow(project, item, predictions));
    }
    printResult(arguments, list, rows, "No item matches.");
    printRest(shown.size(), items.size());
}

} // namespace plateau::cli
