#include "app/cli/Commands.h"
#include "app/cli/Editing.h"
#include "app/cli/ItemList.h"
#include "app/cli/ProgressLine.h"
#include "app/cli/Terminal.h"
#include "core/project/review/Explainer.h"

#include <QJsonArray>

namespace plateau::cli {
namespace {

void runExplain(const Arguments& arguments)
{
    const std::optional<Value> given = arguments.value("-n");
    const std::size_t count = given ? given->whole(1) : 8;
    Project project(arguments.path(0), Opening::Read);
    const ItemId item = itemNamed(project, arguments.operands()[1]);
    Learner learner;
    learner.catchUp(project, ProgressLine().progress());
    const auto [prediction, runnerUp, influences, caveat] =
        Explainer().explain(project.snapshot(), learner, item, count, ProgressLine().progress());

    QJsonArray list;
    TextRows rows{{"Word or column", "Value", "Weight"}};
    for (const Influence& each : influences) {
        list.append(QJsonObject{
            {"name", jsonText(each.name)}, {"value", jsonText(each.value)}, {"weight", each.weight}});
        rows.push_back(
            {shortened(each.name, 40), shortened(each.value, 40), fmt::format("{:+#.3g}", each.weight)});
    }
    if (arguments.json()) {
        printJson(QJsonObject{{"predicted", labelJson(project, prediction.label)},
                              {"confidence", prediction.confidence},
                              {"runner_up", runnerUp ? labelJson(project, *runnerUp) : QJsonValue()},
                              {"influences", list},
                              {"caveat", jsonText(caveat)}});
        return;
    }
    printLine(fmt::format(
        "The model says {} {}.{}", shownLabel(project, prediction.label),
        project.task().confidence.isShare ? fmt::format("({:.0f}%)", 100 * prediction.confidence)
                                          : fmt::format("± {:.3g}", prediction.confidence),
        runnerUp ? fmt::format(" Weights below 0 speak for {}.", shownLabel(project, *runnerUp)) : ""));
    if (!caveat.empty())
        printLine(caveat);
    if (!influences.empty())
        printTable(rows, 2);
}

} // namespace

Command explainCommand()
{
    return {"explain",
            {"PROJECT ITEM"},
            "Show the words or columns that weigh most in the model's prediction.",
            "",
            {{"Options", {{"-n", "N", "How many to show (default: 8)."}}}},
            runExplain};
}

} // namespace plateau::cli
