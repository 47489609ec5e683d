#include "app/cli/Commands.h"
#include "app/cli/Editing.h"
#include "app/cli/ItemList.h"
#include "app/cli/ProgressLine.h"
#include "app/cli/Terminal.h"
#include "core/data/Cells.h"
#include "core/goals/Claim.h"
#include "core/loop/Measuring.h"
#include "core/project/Backups.h"
#include "core/project/Learner.h"
#include "core/project/Project.h"

#include <QDeadlineTimer>
#include <QJsonArray>
#include <QJsonObject>

#include <chrono>
#include <cstdio>
#include <iostream>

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
    const bool showsGuesses = arguments.has("--guesses");
    if (showsGuesses)
        rows.front().emplace_back("Guess");
    for (const Question& question : questions) {
        const std::string reason(reasonName(question.reason));
        QJsonObject entry{{"item", question.item + 1},
                          {"reason", jsonText(reason)},
                          {"cells", cellsJson(project, question.item)}};
        rows.push_back({std::to_string(question.item + 1), reason, itemContent(project, question.item)});
        if (showsGuesses) {
            const std::optional<Label> guess = guessToShow(project.state(), question.item);
            entry["guess"] = guess ? labelJson(project, *guess) : QJsonValue();
            rows.back().push_back(guess ? shownLabel(project, *guess) : "");
        }
        list.append(entry);
    }
    printResult(arguments, list, rows, "No item is left to label.");
}

struct LabelLine
{
    ItemId item = -1;
    Label label;
};

LabelLine parseLabelLine(const Project& project, std::string_view line)
{
    const std::size_t tab = line.find('\t');
    if (tab == std::string_view::npos)
        throw Error("\"{}\" has no tab. Write ITEM, a tab, then CLASS.", shortened(line, 60));
    return {itemNamed(project, std::string(trimmed(line.substr(0, tab)))),
            labelNamed(project, line.substr(tab + 1))};
}

/// The labels are safe already, so a backup that fails is only a warning.
void keepBackup(const QString& project)
{
    try {
        backUpIfDue(project);
    } catch (const Error& error) {
        printMessage(fmt::format("plateau-cli: No backup was made. {}", error.what()));
    }
}

void labelFromInput(Project& project, bool json)
{
    QJsonArray items;
    QJsonArray errors;
    std::string line;
    // The input may last for hours.
    constexpr std::chrono::minutes betweenLooks(1);
    QDeadlineTimer nextLook(betweenLooks);
    for (qint64 number = 1; std::getline(std::cin, line); ++number) {
        if (number == 1 && line.starts_with("\xef\xbb\xbf"))
            line.erase(0, 3);
        if (line.ends_with('\r'))
            line.pop_back();
        if (trimmed(line).empty())
            continue;

        LabelLine parsed;
        try {
            parsed = parseLabelLine(project, line);
        } catch (const Error& error) {
            printMessage(fmt::format("plateau-cli: line {}: {}", number, error.what()));
            errors.append(QJsonObject{{"line", number}, {"message", error.what()}});
            continue;
        }
        try {
            project.label(parsed.item, parsed.label);
        } catch (const Error& error) {
            // A failed write is not the line's fault, and the next would fail too.
            throw Error("Stopped at line {}, which is not recorded: {}", number, error.what());
        }
        items.append(parsed.item + 1);
        const std::string receipt = fmt::format("ok {}", parsed.item + 1);
        json ? printMessage(receipt) : printLine(receipt);
        flushOutput();
        if (nextLook.hasExpired()) {
            keepBackup(project.path());
            nextLook.setRemainingTime(betweenLooks);
        }
    }
    keepBackup(project.path());
    if (json)
        printJson(QJsonObject{{"items", items}, {"errors", errors}});
    if (std::ferror(stdin) != 0)
        throw Error("Standard input cannot be read. Recorded {}.", counted(items.size(), "label"));
    if (!errors.isEmpty())
        throw Error("Recorded {}, and left out {}.", counted(items.size(), "label"),
                    counted(errors.size(), "bad line"));
}

/// Gives one class to many items, or takes it away.
std::vector<ItemId> changeClass(Project& project, const Arguments& arguments)
{
    std::vector<ItemId> items;
    for (const std::string& text : std::span(arguments.operands()).subspan(1))
        items.push_back(itemNamed(project, text));
    project.asOneAction([&] {
        for (const char* option : {"--add", "--remove"}) {
            for (const Value& name : arguments.values(option))
                project.setClass(items, classNamed(project, name.text), name.name == "--add");
        }
    });
    return items;
}

ItemId labelOne(Project& project, const Arguments& arguments)
{
    const auto names = std::span(arguments.operands()).subspan(2);
    if (!project.task().hasSets && (names.size() > 1 || arguments.has("--none")))
        throw UsageError("An item of this project takes one label. To allow several classes: plateau-cli "
                         "settings PROJECT --task multilabel");
    const ItemId item = itemNamed(project, arguments.operands()[1]);
    ClassSet classes;
    for (const std::string& name : project.task().hasSets ? names : names.first(0))
        classes.push_back(classNamed(project, name));
    project.label(item,
                  project.task().hasSets ? Label::ofClasses(classes) : labelNamed(project, names.front()));
    return item;
}

void runLabel(const Arguments& arguments)
{
    const std::vector<std::string>& operands = arguments.operands();
    const bool changesClass = arguments.has("--add") || arguments.has("--remove");
    const bool readsInput = operands.size() == 2 && operands[1] == "-" && !changesClass;
    if (!readsInput && !changesClass && (operands.size() == 2) != arguments.has("--none"))
        throw UsageError("label takes PROJECT ITEM CLASS, PROJECT ITEM --none, or PROJECT -.");
    const auto project = openForEditing(arguments);
    if (readsInput) {
        // Each line is an action of its own, but together they may cost a claim.
        const Snapshot before = project->snapshot();
        labelFromInput(*project, arguments.json());
        if (const std::optional<ClaimLoss> loss = claimLoss(before, project->snapshot()))
            warnOfLoss(*loss);
    } else {
        QJsonArray numbers;
        for (const ItemId item :
             changesClass ? changeClass(*project, arguments) : std::vector{labelOne(*project, arguments)}) {
            numbers.append(item + 1);
            if (!arguments.json())
                printLine(fmt::format("ok {}", item + 1));
        }
        if (arguments.json())
            printJson(QJsonObject{{"items", numbers}, {"errors", QJsonArray()}});
        keepBackup(project->path());
    }
}

} // namespace

std::vector<Command> labelCommands()
{
    const OptionGroup listing{
        "Options",
        {{"-n", "N", "How many items to list (default: the project's batch size)."},
         {"--guesses", "", "Show another model's guesses, but for the items that measure."}}};
    OptionGroup labeling = editingOptions();
    labeling.options.push_back(
        {"--none", "", "Where an item may have several classes: it has none of them."});
    labeling.options.push_back(
        {"--add", "CLASS", "There too: give every ITEM this class, beside those that it has."});
    labeling.options.push_back({"--remove", "CLASS", "Take it away."});
    return {
        {"next",
         {"PROJECT"},
         "List the items to label next.",
         "It first catches up on training.",
         {listing},
         runNext},
        {"label",
         {"PROJECT ITEM CLASS...", "PROJECT ITEM...", "PROJECT -"},
         "Record labels.",
         "Where the labels are numbers, CLASS is a number, with a decimal point or comma. With -, it "
         "reads lines of ITEM<TAB>CLASS from standard input, and prints \"ok ITEM\" once each "
         "is on disk. A bad line is reported and left out, and the exit status is then 1. Where an item may "
         "have several classes, a line has any number, with tabs between them.",
         {labeling},
         runLabel},
    };
}

} // namespace plateau::cli
