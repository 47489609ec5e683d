#include "app/cli/Editing.h"

#include "app/cli/ProgressLine.h"
#include "app/cli/Terminal.h"
#include "core/data/Cells.h"
#include "core/project/Learner.h"
#include "core/project/intake/Encoding.h"
#include "core/wording/GoalText.h"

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
    return openForEditingIf(true, arguments, operand);
}

std::unique_ptr<Project> openForEditingIf(bool edits, const Arguments& arguments, std::size_t operand)
{
    const std::optional<Value> annotator = arguments.value("--annotator");
    if (annotator && trimmed(annotator->text).empty())
        annotator->refuse("a name");
    auto project = std::make_unique<Project>(arguments.path(operand), edits ? Opening::Edit : Opening::Read);
    if (annotator)
        project->setAnnotator(annotator->text);
    project->setClaimGuard(warnOfLoss);
    return project;
}

void warnOfLoss(const ClaimLoss& loss)
{
    printWarnings({lossText(loss).toStdString()});
}

ItemId itemNamed(const Project& project, const std::string& text)
{
    const std::uint64_t number = Value{"ITEM", text}.whole(0, UINT64_MAX);
    const std::size_t count = project.labels().items().count();
    if (number < 1 || number > count)
        throw Error("There is no item {}. The items are numbered from 1 to {}.", number, count);
    if (!project.labels().isPresent(ItemId(number - 1)))
        throw Error("Item {} is not in the project: adding it was undone.", number);
    return ItemId(number - 1);
}

namespace {

Label withClassHint(const std::function<Label()>& parse)
{
    try {
        return parse();
    } catch (const UnknownClass& error) {
        throw Error("{} To add one: plateau-cli class add PROJECT NAME", harmless(error.what()));
    } catch (const Error& error) {
        throw Error("{}", harmless(error.what()));
    }
}

} // namespace

ClassId classNamed(const Project& project, std::string_view name)
{
    return withClassHint([&] { return parseClass(project.labels(), name); }).classId();
}

Label labelNamed(const Project& project, std::string_view text)
{
    return withClassHint([&] { return project.task().parse(project.labels(), text); });
}

void markItems(const Arguments& arguments, const std::function<void(Project&, ItemId)>& mark,
               std::string_view done)
{
    const auto project = openForEditing(arguments);
    std::vector<ItemId> items;
    for (const std::string& text : std::span(arguments.operands()).subspan(1))
        items.push_back(itemNamed(*project, text));

    project->asOneAction([&] {
        for (const ItemId item : items)
            mark(*project, item);
    });
    QJsonArray numbers;
    for (const ItemId item : items) {
        numbers.append(item + 1);
        if (!arguments.json())
            printLine(fmt::format("Item {} is {}.", item + 1, done));
    }
    if (arguments.json())
        printJson(QJsonObject{{"items", numbers}});
}

void catchUp(Project& project)
{
    Learner learner;
    learner.catchUp(project, ProgressLine().progress());
    try {
        finishVectors(project, ProgressLine().progress());
    } catch (const Error& error) {
        printWarnings({fmt::format("The chosen encoder is not in use yet. {}", error.what())});
    }
    learner.catchUp(project, ProgressLine().progress());
}

} // namespace plateau::cli
