#include "app/cli/Editing.h"

#include "app/cli/Terminal.h"
#include "core/data/Cells.h"

#include <QJsonArray>
#include <QJsonObject>

namespace plateau::cli {

OptionGroup editingOptions()
{
    return {"Options",
            {{"--annotator", "NAME", "Who is recorded as having done it (default: your login name)."}}};
}

std::unique_ptr<Project> openForEditing(const Arguments& arguments, std::size_t operand)
{
    const std::optional<Value> annotator = arguments.value("--annotator");
    if (annotator && trimmed(annotator->text).empty())
        annotator->refuse("a name");
    auto project = std::make_unique<Project>(arguments.path(operand));
    if (annotator)
        project->setAnnotator(annotator->text);
    return project;
}

ItemId itemNamed(const Project& project, const std::string& text)
{
    const std::uint64_t number = Value{"ITEM", text}.whole(0, UINT64_MAX);
    const std::size_t count = project.labels().items().count();
    if (number < 1 || number > count)
        throw Error("There is no item {}. The items are numbered from 1 to {}.", number, count);
    return ItemId(number - 1);
}

ClassId classNamed(const Project& project, std::string_view name)
{
    if (const LabelClass* found = project.labels().findClass(trimmed(name)))
        return found->id;
    std::string names;
    for (const LabelClass& each : project.labels().classes())
        names += fmt::format("{}\"{}\"", names.empty() ? "" : ", ", harmless(each.name));
    throw Error("There is no class \"{}\". {}. To add one: plateau-cli class add PROJECT NAME",
                harmless(name),
                names.empty() ? "The project has no classes yet" : "The classes are " + names);
}

void markItems(const Arguments& arguments, void (Project::*mark)(ItemId), std::string_view done)
{
    const auto project = openForEditing(arguments);
    std::vector<ItemId> items;
    for (const std::string& text : std::span(arguments.operands()).subspan(1))
        items.push_back(itemNamed(*project, text));

    QJsonArray numbers;
    for (const ItemId item : items) {
        (*project.*mark)(item);
        numbers.append(item + 1);
        if (!arguments.json())
            printLine(fmt::format("Item {} is {}.", item + 1, done));
    }
    if (arguments.json())
        printJson(QJsonObject{{"items", numbers}});
}

void reportAction(const Arguments& arguments, std::string_view done, const Event& action)
{
    const std::string_view kind = eventKindName(action.kind);
    if (arguments.json())
        printJson(QJsonObject{{"action", jsonText(kind)},
                              {"item", action.item < 0 ? QJsonValue() : action.item + 1}});
    else if (action.item < 0)
        printLine(fmt::format("{}: {} {}", done, kind, action.text));
    else
        printLine(fmt::format("{}: {} item {}", done, kind, action.item + 1));
}

} // namespace plateau::cli
