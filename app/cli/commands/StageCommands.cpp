#include "app/cli/Commands.h"
#include "app/cli/Editing.h"
#include "app/cli/ItemList.h"
#include "app/cli/Terminal.h"
#include "core/goals/find/Stages.h"
#include "core/project/review/FullTextPlace.h"

#include <QJsonArray>
#include <fmt/ranges.h>

#include <map>

namespace plateau::cli {
namespace {

void runReasons(const Arguments& arguments)
{
    const auto reasons = std::span(arguments.operands()).subspan(1);
    const auto project = openForEditingIf(!reasons.empty(), arguments);
    if (!reasons.empty())
        project->setReasonList(fmt::format("{}", fmt::join(reasons, "\n")));
    const std::vector<std::string> list = reasonList(project->log());
    if (arguments.json())
        return printJson(QJsonObject{{"reasons", jsonTexts(list)}});
    for (const std::string& reason : list)
        printLine(reason);
}

void runReason(const Arguments& arguments)
{
    const std::vector<std::string>& operands = arguments.operands();
    const auto project = openForEditingIf(operands.size() > 2, arguments);
    const ItemId item = itemNamed(*project, operands[1]);
    if (operands.size() > 2)
        project->setExclusionReason({&item, 1}, operands[2]);
    const std::string reason = fateOf(project->log(), project->settings(), item).reason;
    printResult(arguments, QJsonObject{{"reason", jsonText(reason)}},
                reason.empty() ? fmt::format("Item {} has no reason.", item + 1) : reason);
}

void printFullTexts(const Arguments& arguments, const Project& project, std::span<const ItemId> items)
{
    QJsonArray list;
    TextRows rows{{"Item", "Stage", "Decisions", "Full text", "Content"}};
    for (const ItemId item : items) {
        const Fate fate = fateOf(project.log(), project.settings(), item);
        const QUrl url = fullTextPlace(project, item);
        const QString place = url.isLocalFile() ? url.toLocalFile() : QString::fromUtf8(url.toEncoded());
        QJsonArray decisions;
        for (const Event& decision : entriesOf(project.log(), EventKind::FullText, item))
            decisions.append(QJsonObject{{"annotator", jsonText(decision.annotator)},
                                         {"decision", jsonText(decisionText(decision))}});
        list.append(QJsonObject{{"item", item + 1},
                                {"stage", jsonText(stageName(fate.stage))},
                                {"reason", jsonText(fate.reason)},
                                {"decisions", decisions},
                                {"place", place},
                                {"cells", cellsJson(project, item)}});
        rows.push_back({std::to_string(item + 1), std::string(stageName(fate.stage)),
                        decisionsText(project.log(), item), place.toStdString(),
                        shortened(itemContent(project, item), 60)});
    }
    printResult(arguments, list, rows, "Screening has included no record yet.");
}

void runFullText(const Arguments& arguments)
{
    const std::vector<std::string>& operands = arguments.operands();
    if (arguments.has("--reason") && (operands.size() < 2 || operands[1] != "exclude"))
        throw UsageError("--reason goes with exclude. Leave it out.");
    const auto project = openForEditingIf(operands.size() > 1, arguments);
    checkScreensRecords(project->settings());
    if (operands.size() == 1)
        return printFullTexts(arguments, *project, soughtItems(project->log(), project->settings()));

    std::vector<ItemId> items{itemNamed(*project, operands[2])};
    if (operands[1] == "attach") {
        project->attachFullText(items.front(), QString::fromStdString(operands[3]));
    } else {
        const std::map<std::string, FullText> decisions{{"include", FullText::Included},
                                                        {"exclude", FullText::Excluded},
                                                        {"not-retrieved", FullText::NotRetrieved},
                                                        {"clear", FullText::Open}};
        for (const std::string& text : std::span(operands).subspan(3))
            items.push_back(itemNamed(*project, text));
        project->decideFullText(items, decisions.at(operands[1]), arguments.valueOr("--reason").text);
    }
    printFullTexts(arguments, *project, items);
}

} // namespace

std::vector<Command> stageCommands()
{
    OptionGroup deciding = editingOptions();
    deciding.options.push_back({"--reason", "REASON", "Why the full texts are excluded."});
    return {{"reason",
             {"PROJECT ITEM", "PROJECT ITEM REASON"},
             "Show or say why a record was excluded in screening.",
             "A new REASON is added to the list, and an empty one takes the record's away.",
             {editingOptions()},
             runReason},
            {"reasons",
             {"PROJECT", "PROJECT REASON..."},
             "Show or replace the list of reasons to exclude.",
             "If two screeners give different reasons, the one that is higher on the list is counted.",
             {editingOptions()},
             runReasons},
            {"fulltext",
             {"PROJECT", "PROJECT include ITEM...", "PROJECT exclude ITEM...",
              "PROJECT not-retrieved ITEM...", "PROJECT clear ITEM...", "PROJECT attach ITEM PLACE"},
             "List the records that screening included, or decide on their full texts.",
             "The model never learns from these decisions. PLACE is a PDF file, a DOI or an http(s) link.",
             {deciding},
             runFullText}};
}

} // namespace plateau::cli
