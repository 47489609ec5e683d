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

QJsonObject questionJson(const Project& project, const Question& question)
{
    return {{"item", question.item + 1},
            {"reason", jsonText(reasonName(question.reason))},
            {"cells", cellsJson(project, question.item)}};
}

void runNext(const Arguments& arguments)
{
    std::optional<std::size_t> count;
    if (const auto given = arguments.value("-n"))
        count = given->whole(1);
    Project project(arguments.path(0), Opening::Read);
    catchUp(project);
    const std::vector<Question> questions = project.upcoming(count.value_or(project.settings().batch));

    if (arguments.json()) {
        QJsonArray list;
        for (const Question& question : questions)
            list.append(questionJson(project, question));
        printJson(list);
    } else if (questions.empty()) {
        printLine("No item is left to label.");
    } else {
        TextRows rows{{"Item", "Reason", "Content"}};
        for (const Question& question : questions) {
            rows.push_back({std::to_string(question.item + 1), std::string(reasonName(question.reason)),
                            itemContent(project, question.item)});
        }
        printTable(rows);
    }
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
