#include "app/cli/Commands.h"
#include "app/cli/Editing.h"
#include "app/cli/ItemList.h"
#include "app/cli/ProgressLine.h"
#include "app/cli/Terminal.h"
#include "core/project/review/Mistakes.h"

#include <QJsonArray>

namespace plateau::cli {
namespace {

void runMistakes(const Arguments& arguments)
{
    const std::size_t limit = limitFrom(arguments);
    const Project project(arguments.path(0), Opening::Read);
    Learner learner;
    const std::vector<Mistake> all = likelyMistakes(project.snapshot(), learner, ProgressLine().progress());
    const auto shown = std::span(all).first(std::min(limit, all.size()));

    if (arguments.json()) {
        QJsonArray list;
        for (const Mistake& mistake : shown) {
            list.append(QJsonObject{{"item", mistake.item + 1},
                                    {"label", labelJson(project, mistake.label)},
                                    {"suggested", labelJson(project, mistake.suggested)},
                                    {"doubt", mistake.doubt},
                                    {"cells", cellsJson(project, mistake.item)}});
        }
        printJson(list);
    } else if (all.empty()) {
        printLine("No label looks wrong.");
    } else {
        TextRows rows{{"Item", "Label", "Suggested", "Doubt", "Content"}};
        for (const Mistake& mistake : shown) {
            rows.push_back({std::to_string(mistake.item + 1), shownLabel(project, mistake.label),
                            shownLabel(project, mistake.suggested),
                            fmt::format("{:.0f}%", 100 * mistake.doubt), itemContent(project, mistake.item)});
        }
        printTable(rows);
    }
    printRest(shown.size(), all.size());
}

void runConfirm(const Arguments& arguments)
{
    markItems(arguments, [](Project& project, ItemId item) { project.confirm(item); }, "confirmed");
}

} // namespace

std::vector<Command> mistakeCommands()
{
    return {
        {"mistakes",
         {"PROJECT"},
         "List the labels that are most likely wrong, worst first.",
         "Each is judged by a model that did not learn from it. Correct one with label, or keep it with "
         "confirm.",
         {{"Options", {limitOption()}}},
         runMistakes},
        {"confirm",
         {"PROJECT ITEM..."},
         "Say that labels are right.",
         "mistakes no longer lists them.",
         {editingOptions()},
         runConfirm},
    };
}

} // namespace plateau::cli
