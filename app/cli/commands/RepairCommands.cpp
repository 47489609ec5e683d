#include "app/cli/Commands.h"
#include "app/cli/ProgressLine.h"
#include "app/cli/Terminal.h"
#include "core/project/Project.h"
#include "core/project/rescue/Rescue.h"

#include <QJsonObject>

namespace plateau::cli {
namespace {

void runRelink(const Arguments& arguments)
{
    Project project(arguments.path(0));
    project.relinkImages(arguments.path(1));
    printResult(arguments, QJsonObject{{"folder", project.imageFolder()}},
                fmt::format("The pictures are now read from {}.", project.imageFolder().toStdString()));
}

void runRescue(const Arguments& arguments)
{
    const RescueSummary summary =
        rescueProject(arguments.path(0), arguments.path(1), ProgressLine().progress());
    if (arguments.json()) {
        printJson(QJsonObject{{"project", arguments.path(1)},
                              {"items", qint64(summary.items)},
                              {"labels", qint64(summary.labels)},
                              {"backup", summary.backup.isEmpty() ? QJsonValue() : summary.backup},
                              {"lost", jsonTexts(summary.lost)}});
    } else {
        printLine(fmt::format("Saved {} and {} to {}.", counted(summary.items, "item"),
                              counted(summary.labels, "label"), arguments.path(1).toStdString()));
        if (!summary.backup.isEmpty())
            printLine(fmt::format("Part of that comes from the backup {}.", summary.backup.toStdString()));
        printLine(summary.lost.empty() ? "Nothing was lost." : "Lost:");
        for (const std::string& loss : summary.lost)
            printLine("  " + loss);
    }
    if (summary.labels == 0 && !summary.lost.empty())
        throw Error("No label of {} was saved. Look for a copy or a share of it.",
                    arguments.path(0).toStdString());
}

} // namespace

std::vector<Command> repairCommands()
{
    return {
        {"relink",
         {"PROJECT FOLDER"},
         "Say where a project's pictures have moved to.",
         "FOLDER takes the place of the one that their paths start from. The labels stay as they are.",
         {},
         runRelink},
        {"rescue",
         {"PROJECT OUT"},
         "Make a new project from all that can be read of a damaged one.",
         "It also draws on the newest backup, says what was lost, and leaves PROJECT as it is.",
         {},
         runRescue},
    };
}

} // namespace plateau::cli
