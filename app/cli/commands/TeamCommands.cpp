#include "app/cli/Commands.h"
#include "app/cli/Editing.h"
#include "app/cli/ItemList.h"
#include "app/cli/ProgressLine.h"
#include "app/cli/Terminal.h"
#include "core/project/team/Copies.h"

#include <QDir>
#include <QFileInfo>
#include <QJsonArray>

namespace plateau::cli {
namespace {

void setSharePart(ShareOptions& options, const Value& value)
{
    const QStringList numbers = value.path().split('/');
    const uint part = numbers.front().toUInt();
    options.parts = numbers.back().toUInt();
    if (numbers.size() != 2 || part < 1 || part > options.parts)
        value.refuse("I/N with I from 1 to N, such as 2/3");
    options.part = part - 1;
}

std::vector<OptionRow<ShareOptions>> shareRows()
{
    return {
        {{"--annotator", "NAME", "Who the copy is for (default: the login name of whoever opens it)."},
         [](ShareOptions& options, const Value& value) { options.annotator = value.text; }},
        {{"--part", "I/N", "Ask only part I of N, counted from 1 (default: everything)."}, setSharePart},
        {{"--overlap", "N", "How many random items every part is asked, to measure agreement (default: 50)."},
         [](ShareOptions& options, const Value& value) { options.overlap = value.whole(); }}};
}

/// Says that the copy was made, unless JSON is wanted. @return that JSON.
QJsonObject announceCopy(const Arguments& arguments, const QString& path)
{
    if (const QString pictures = sharePicturesFolder(path); QFileInfo::exists(pictures))
        printMessage(
            fmt::format("Send {} with the share. The names of your own pictures tell the hidden labels.",
                        pictures.toStdString()));
    const std::size_t left = countLabels(Project(path, Opening::Read).labels()).left;
    if (!arguments.json())
        printLine(fmt::format("Made {}, with {} to label.", path.toStdString(), counted(left, "item")));
    return {{"path", path}, {"left", qint64(left)}};
}

void runShare(const Arguments& arguments)
{
    const ShareOptions options = applyRows(arguments, shareRows());
    const QString path = arguments.path(1);
    const Snapshot whole = Project(arguments.path(0), Opening::Read).snapshot();
    writeShare(whole, path, options, ProgressLine().progress());
    if (const std::optional<ClaimLoss> loss = claimLossInShare(whole, options))
        warnOfLoss(*loss);
    if (const QJsonObject made = announceCopy(arguments, path); arguments.json())
        printJson(made);
}

void runScreeners(const Arguments& arguments)
{
    const QFileInfo project(arguments.path(0));
    const QDir folder(arguments.valueOr("--folder", project.path().toStdString()).path());
    std::vector<AnnotatorCopy> copies;
    for (const std::string& operand : std::span(arguments.operands()).subspan(1)) {
        const QString name = QString::fromStdString(operand).simplified();
        if (name.isEmpty())
            throw UsageError("A screener's name cannot be empty.");
        copies.push_back({copyPath(folder.filePath(project.completeBaseName()), name),
                          {.annotator = name.toStdString(), .blind = true}});
    }
    writeCopies(Project(arguments.path(0), Opening::Read).snapshot(), copies, ProgressLine().progress());
    QJsonArray list;
    for (const AnnotatorCopy& copy : copies) {
        QJsonObject made = announceCopy(arguments, copy.path);
        made["annotator"] = jsonText(copy.options.annotator);
        list.append(made);
    }
    printResult(arguments, list, "When a copy comes back: plateau-cli merge PROJECT COPY");
}

void printMerge(const MergePlan& plan, bool isTrial)
{
    if (plan.events.empty())
        printLine("The other copy has nothing new.");
    else
        printLine(fmt::format("{} {}.", isTrial ? "Merging would change" : "Merged, which changed",
                              counted(plan.labels, "item")));
    for (const std::string& name : plan.newClasses)
        printLine(fmt::format("The class \"{}\" is new.", name));
    if (plan.overlap > 0)
        printLine(fmt::format("Both labeled {}, and agreed on {}{}.", counted(plan.overlap, "item"),
                              plan.agreed,
                              plan.kappa ? fmt::format(" (Cohen's kappa {:.2f})", *plan.kappa) : ""));
    TextRows kappas{{"Class", "Kappa"}};
    for (const auto& [name, kappa] : plan.classKappas)
        kappas.push_back({shortened(name, 40), kappa ? fmt::format("{:.2f}", *kappa) : "-"});
    if (!plan.classKappas.empty())
        printTable(kappas, 1);
    if (plan.conflicts > 0)
        printLine(
            fmt::format("{} to settle: plateau-cli conflicts PROJECT", counted(plan.conflicts, "conflict")));
}

void runMerge(const Arguments& arguments)
{
    const bool isTrial = arguments.has("--dry-run");
    const auto project = openForEditingIf(!isTrial, arguments);
    const MergePlan plan = planMerge(project->snapshot(), arguments.path(1), ProgressLine().progress());
    if (!isTrial)
        project->merge(plan);
    printWarnings(plan.warnings);
    QJsonObject kappas;
    for (const auto& [name, kappa] : plan.classKappas)
        kappas[jsonText(name)] = kappa ? QJsonValue(*kappa) : QJsonValue();
    if (arguments.json())
        printJson(QJsonObject{{"changed", !plan.events.empty()},
                              {"labels", qint64(plan.labels)},
                              {"overlap", qint64(plan.overlap)},
                              {"agreed", qint64(plan.agreed)},
                              {"kappa", plan.kappa ? QJsonValue(*plan.kappa) : QJsonValue()},
                              {"class_kappa", kappas},
                              {"conflicts", qint64(plan.conflicts)},
                              {"new_classes", jsonTexts(plan.newClasses)},
                              {"warnings", jsonTexts(plan.warnings)}});
    else
        printMerge(plan, isTrial);
}

void runConflicts(const Arguments& arguments)
{
    const Project project(arguments.path(0), Opening::Read);
    QJsonArray list;
    TextRows rows{{"Item", "Answers", "Content"}};
    for (const ItemId item : project.log().conflicts()) {
        QJsonArray answers;
        std::string said;
        for (const Event& answer : project.log().answersOf(item)) {
            answers.append(QJsonObject{{"annotator", jsonText(answer.annotator)},
                                       {"label", labelJson(project, project.labels().answerOf(answer))}});
            said += fmt::format("{}{} ({})", said.empty() ? "" : ", ",
                                shownLabel(project, project.labels().answerOf(answer)), answer.annotator);
        }
        list.append(
            QJsonObject{{"item", item + 1}, {"answers", answers}, {"cells", cellsJson(project, item)}});
        rows.push_back({std::to_string(item + 1), said, itemContent(project, item)});
    }
    printResult(arguments, list, rows, "There is no conflict.");
}

} // namespace

std::vector<Command> teamCommands()
{
    OptionGroup merging = editingOptions();
    merging.options.push_back({"--dry-run", "", "Report what would change, and change nothing."});
    return {
        {"share",
         {"PROJECT OUT"},
         "Write a copy of the project, or a part, for another annotator.",
         "It has every item and label so far, but no hidden label and no path. It never replaces a file. "
         "Take it back in with merge.",
         {groupOf("Options", shareRows())},
         runShare},
        {"screeners",
         {"PROJECT NAME..."},
         "Set up independent, blind screening: a whole copy for each name.",
         "No copy shows what anyone else decided on the items that its screener has yet to see. Give one "
         "name to screen PROJECT yourself beside a colleague. Take each copy back in with merge.",
         {{"Options",
           {{"--folder", "FOLDER", "Where to write PROJECT-NAME.plateau (default: beside PROJECT)."}}}},
         runScreeners},
        {"merge",
         {"PROJECT OTHER"},
         "Take in another annotator's copy of the project.",
         "OTHER is only read. Items that the two labeled differently have no label until they are settled. "
         "Merging twice changes nothing, and undo takes a merge back.",
         {merging},
         runMerge},
        {"conflicts",
         {"PROJECT"},
         "List the items that annotators disagree on.",
         "Settle one with label or exclude.",
         {},
         runConflicts},
    };
}

} // namespace plateau::cli
