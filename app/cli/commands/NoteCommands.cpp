#include "app/cli/Commands.h"
#include "app/cli/Editing.h"
#include "app/cli/Terminal.h"

#include <QJsonObject>

namespace plateau::cli {
namespace {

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

std::vector<Command> noteCommands()
{
    OptionGroup flagging = editingOptions();
    flagging.options.push_back({"--off", "", "Take the flag away."});
    return {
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
