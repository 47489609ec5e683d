#include "app/cli/Commands.h"
#include "app/cli/Editing.h"
#include "app/cli/Terminal.h"

#include <QJsonObject>

namespace plateau::cli {

namespace {

void runClear(const Arguments& arguments)
{
    markItems(arguments, [](Project& project, ItemId item) { project.clear({&item, 1}); }, "unlabeled");
}

/// Says which action of the log was undone or redone.
void reportAction(const Arguments& arguments, std::string_view done, std::span<const Event> action)
{
    // A class's removal begins by clearing its items.
    const auto removal = std::ranges::find(action, EventKind::RemoveClass, &Event::kind);
    const Event& event =
        action.front().kind == EventKind::Clear && removal != action.end() ? *removal : action.front();
    const auto others = std::size_t(std::ranges::count_if(
        action, [&](const Event& each) { return each.kind == event.kind && each.item != event.item; }));
    std::string what(eventKindName(event.kind));
    if (event.item >= 0)
        what +=
            fmt::format(" item {}{}", event.item + 1, others > 0 ? fmt::format(" and {} more", others) : "");
    else if (event.kind == EventKind::AddClass || event.kind == EventKind::RenameClass)
        what += ' ' + event.text;
    printResult(arguments,
                QJsonObject{{"action", jsonText(eventKindName(event.kind))},
                            {"item", event.item < 0 ? QJsonValue() : event.item + 1}},
                fmt::format("{}: {}", done, what));
}

void undoOrRedo(const Arguments& arguments, bool isRedo)
{
    const auto project = openForEditing(arguments);
    const std::span<const Event> due = isRedo ? project->log().redoable() : project->log().undoable();
    const std::vector<Event> action(due.begin(), due.end());
    if (!(isRedo ? project->redo() : project->undo()))
        throw Error("There is nothing to {}.", isRedo ? "redo" : "undo");
    reportAction(arguments, isRedo ? "Redone" : "Undone", action);
}

void printRemark(const Arguments& arguments, const QString& key, std::string_view text)
{
    if (arguments.json()) {
        printJson(QJsonObject{{key, jsonText(text)}});
    } else if (!text.empty()) {
        for (const QString& line : jsonText(text).split('\n'))
            printLine(line.toStdString());
    }
}

void runNote(const Arguments& arguments)
{
    const std::vector<std::string>& operands = arguments.operands();
    const auto project = openForEditingIf(operands.size() > 2, arguments);
    const ItemId item = itemNamed(*project, operands[1]);
    if (operands.size() > 2)
        project->setNote(item, operands[2]);
    printRemark(arguments, "note", project->labels().noteOf(item));
}

void runGuidelines(const Arguments& arguments)
{
    const auto project = openForEditingIf(arguments.operands().size() > 1, arguments);
    if (arguments.operands().size() > 1)
        project->setGuidelines(arguments.operands()[1]);
    printRemark(arguments, "guidelines", project->labels().guidelines());
}

void runFlag(const Arguments& arguments)
{
    const bool flagged = !arguments.has("--off");
    markItems(
        arguments, [&](Project& project, ItemId item) { project.setFlag({&item, 1}, flagged); },
        flagged ? "flagged" : "not flagged");
}

} // namespace

std::vector<Command> markCommands()
{
    OptionGroup flagging = editingOptions();
    flagging.options.push_back({"--off", "", "Take the flag away."});
    return {
        {"accept",
         {"PROJECT ITEM..."},
         "Label items as another model guessed.",
         "The log records that. To see the guesses: plateau-cli next PROJECT --guesses",
         {editingOptions()},
         [](const Arguments& given) { markItems(given, &Project::acceptGuess, "labeled as guessed"); }},
        {"skip",
         {"PROJECT ITEM..."},
         "Put items off until later.",
         "They are asked again when nothing else is left.",
         {editingOptions()},
         [](const Arguments& given) { markItems(given, &Project::skip, "put off until later"); }},
        {"exclude",
         {"PROJECT ITEM..."},
         "Take items out of the pool.",
         "They are never asked, and no longer count in the stability score.",
         {editingOptions()},
         [](const Arguments& given) { markItems(given, &Project::exclude, "excluded"); }},
        {"clear",
         {"PROJECT ITEM..."},
         "Take away labels, exclusions or \"later\".",
         "The items can then be asked again.",
         {editingOptions()},
         runClear},
        {"undo",
         {"PROJECT"},
         "Take back the last action.",
         "Labels that came with the data cannot be undone.",
         {editingOptions()},
         [](const Arguments& given) { undoOrRedo(given, false); }},
        {"redo",
         {"PROJECT"},
         "Restore the last action that was undone.",
         "",
         {editingOptions()},
         [](const Arguments& given) { undoOrRedo(given, true); }},
        {"note",
         {"PROJECT ITEM", "PROJECT ITEM TEXT"},
         "Show or replace an item's note.",
         "An empty TEXT removes it.",
         {editingOptions()},
         runNote},
        {"flag",
         {"PROJECT ITEM..."},
         "Flag items for a second look.",
         "To see them: plateau-cli list PROJECT --show flagged",
         {flagging},
         runFlag},
        {"guidelines",
         {"PROJECT", "PROJECT TEXT"},
         "Show or replace the guidelines for annotators.",
         "An empty TEXT removes them.",
         {editingOptions()},
         runGuidelines},
    };
}

} // namespace plateau::cli
