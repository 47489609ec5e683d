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
    const std::string predicted = shownLabel(project, prediction.label);
    printLine(runnerUp ? fmt::format("The model says {} ({:.0f}%). Weights below 0 speak for {}.", predicted,
                                     100 * prediction.confidence, shownLabel(project, *runnerUp))
              : project.task().hasSets
                  ? fmt::format("The model says {} ({:.0f}%).", predicted, 100 * prediction.confidence)
                  : fmt::format("The model says {} ± {:.3g}.", predicted, prediction.confidence));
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
