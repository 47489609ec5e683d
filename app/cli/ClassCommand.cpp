#include "app/cli/Commands.h"
#include "app/cli/Editing.h"
#include "app/cli/Terminal.h"

#include <QJsonObject>

namespace plateau::cli {
namespace {

void runClass(const Arguments& arguments)
{
    const std::vector<std::string>& operands = arguments.operands();
    const auto project = openForEditing(arguments, 1);
    const bool adding = operands[0] == "add";
    if (adding)
        project->addClass(operands[2]);
    else
        project->renameClass(classNamed(*project, operands[2]), operands[3]);

    if (arguments.json()) {
        std::vector<std::string> names;
        for (const LabelClass& each : project->labels().classes())
            names.push_back(each.name);
        printJson(QJsonObject{{"classes", jsonTexts(names)}});
    } else if (adding) {
        printLine(fmt::format("Added the class \"{}\".", operands[2]));
    } else {
        printLine(fmt::format("The class \"{}\" is now \"{}\".", operands[2], operands[3]));
    }
}

} // namespace

Command classCommand()
{
    return {"class",
            {"add PROJECT NAME", "rename PROJECT OLD NEW"},
            "Add or rename a class.",
            "A renamed class keeps its labels.",
            {editingOptions()},
            runClass};
}

} // namespace plateau::cli
