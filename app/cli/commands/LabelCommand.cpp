#include "app/cli/Commands.h"
#include "app/cli/Editing.h"
#include "app/cli/Terminal.h"
#include "core/data/Cells.h"

#include "core/project/Backups.h"

#include <QJsonArray>
#include <QJsonObject>

#include <cstdio>
#include <iostream>

namespace plateau::cli {
namespace {

struct LabelLine
{
    ItemId item = -1;
    Target target = 0;
};

LabelLine parseLabelLine(const Project& project, std::string_view line)
{
    const std::size_t tab = line.find('\t');
    if (tab == std::string_view::npos)
        throw Error("\"{}\" has no tab. Write ITEM, a tab, then CLASS.", shortened(line, 60));
    return {itemNamed(project, std::string(trimmed(line.substr(0, tab)))),
            targetNamed(project, line.substr(tab + 1))};
}

void labelFromInput(Project& project, bool json)
{
    QJsonArray items;
    QJsonArray errors;
    std::string line;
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
            project.label(parsed.item, parsed.target);
        } catch (const Error& error) {
            // A failed write is not the line's fault, and the next would fail too.
            throw Error("Stopped at line {}, which is not recorded: {}", number, error.what());
        }
        items.append(parsed.item + 1);
        const std::string receipt = fmt::format("ok {}", parsed.item + 1);
        json ? printMessage(receipt) : printLine(receipt);
        flushOutput();
    }
    if (json)
        printJson(QJsonObject{{"items", items}, {"errors", errors}});
    if (std::ferror(stdin) != 0)
        throw Error("Standard input cannot be read. Recorded {}.", counted(items.size(), "label"));
    if (!errors.isEmpty())
        throw Error("Recorded {}, and left out {}.", counted(items.size(), "label"),
                    counted(errors.size(), "bad line"));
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

void runLabel(const Arguments& arguments)
{
    const std::vector<std::string>& operands = arguments.operands();
    const auto project = openForEditing(arguments);
    if (operands.size() == 2) {
        labelFromInput(*project, arguments.json());
        keepBackup(arguments.path(0));
        return;
    }
    const ItemId item = itemNamed(*project, operands[1]);
    project->label(item, targetNamed(*project, operands[2]));
    if (arguments.json())
        printJson(QJsonObject{{"items", QJsonArray{item + 1}}, {"errors", QJsonArray()}});
    else
        printLine(fmt::format("ok {}", item + 1));
    keepBackup(arguments.path(0));
}

} // namespace

Command labelCommand()
{
    return {"label",
            {"PROJECT ITEM CLASS", "PROJECT -"},
            "Record labels.",
            "Where the labels are numbers, CLASS is a number, with a decimal point or comma. With -, it "
            "reads lines of ITEM<TAB>CLASS from standard input, and prints \"ok ITEM\" once each "
            "is on "
            "disk. A bad line is reported and left out, and the exit status is then 1.",
            {editingOptions()},
            runLabel};
}

} // namespace plateau::cli
