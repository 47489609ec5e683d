#include "app/cli/Commands.h"
#include "app/cli/Editing.h"
#include "app/cli/ItemList.h"
#include "app/cli/ProgressLine.h"
#include "app/cli/Terminal.h"
#include "core/project/Learner.h"
#include "core/project/Project.h"

#include <QJsonArray>
#include <QJsonObject>

namespace plateau::cli {
namespace {

void runNext(const Arguments& arguments)
{
    std::optional<std::size_t> count;
    if (const auto given = arguments.value("-n"))
        count = given->whole(1);
    Project project(arguments.path(0), Opening::Read);
    catchUp(project);
    const std::vector<Question> questions = project.upcoming(count.value_or(project.settings().batch));

    QJsonArray list;
    TextRows rows{{"Item", "Reason", "Content"}};
    for (const Question& question : questions) {
        const std::string reason(reasonName(question.reason));
        list.append(QJsonObject{{"item", question.item + 1},
                                {"reason", jsonText(reason)},
                                {"cells", cellsJson(project, question.item)}});
        rows.push_back({std::to_string(question.item + 1), reason, itemContent(project, question.item)});
    }
    printResult(arguments, list, rows, "No item is left to label.");
}

} // namespace

Command nextCommand()
{
    const OptionGroup own{"Options",
                          {{"-n", "N", "How many items to list (default: the project's batch size)."}}};
    return {"next", {"PROJECT"}, "List the items to label next.", "It first catches up on training.",
            {own},  runNext};
}

} // namespace plateau::cli
