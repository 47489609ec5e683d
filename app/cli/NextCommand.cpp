#include "app/cli/Commands.h"
#include "app/cli/ProgressLine.h"
#include "app/cli/Terminal.h"
#include "core/project/Learner.h"
#include "core/project/Project.h"

#include <QJsonArray>
#include <QJsonObject>

namespace plateau::cli {
namespace {

/// The label column is left out, as it would give away a hidden label.
QJsonObject questionJson(const Project& project, const Question& question)
{
    const std::vector<std::string> cells = project.cells(question.item);
    QJsonObject content;
    for (std::size_t index = 0; index < cells.size(); ++index) {
        const Column& column = project.columns()[index];
        QString name = jsonText(column.name);
        while (content.contains(name))
            name += QString(" (%1)").arg(index + 1);
        if (column.role != Role::Label)
            content[name] = jsonText(cells[index]);
    }
    return {
        {"item", question.item + 1}, {"reason", jsonText(reasonName(question.reason))}, {"cells", content}};
}

/// Texts and pictures first, since they are what a person judges by.
std::string questionContent(const Project& project, ItemId item)
{
    const std::vector<std::string> cells = project.cells(item);
    std::string texts;
    std::string values;
    for (std::size_t index = 0; index < cells.size(); ++index) {
        const Column& column = project.columns()[index];
        if (column.role == Role::Text)
            texts += cells[index] + "  ";
        else if (column.role == Role::Image)
            texts += project.imagePath(cells[index]).toStdString() + "  ";
        else if (column.role != Role::Label && column.role != Role::Ignored)
            values += fmt::format("{}={}  ", column.name, cells[index]);
    }
    return shortened(texts + values, texts.empty() ? 100 : 400);
}

void runNext(const Arguments& arguments)
{
    std::optional<std::size_t> count;
    if (const auto given = arguments.value("-n"))
        count = given->whole(1);
    Project project(arguments.path(0));
    Learner().catchUp(project, ProgressLine().progress());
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
                            questionContent(project, question.item)});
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
