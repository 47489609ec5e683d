#include "app/cli/Commands.h"
#include "app/cli/Terminal.h"
#include "core/project/Project.h"

#include <QJsonObject>

namespace plateau::cli {
namespace {

void runRelink(const Arguments& arguments)
{
    Project project(arguments.path(0));
    project.relinkImages(arguments.path(1));
    if (arguments.json())
        printJson(QJsonObject{{"folder", project.imageFolder()}});
    else
        printLine(fmt::format("The pictures are now read from {}.", project.imageFolder().toStdString()));
}

} // namespace

Command relinkCommand()
{
    return {"relink",
            {"PROJECT FOLDER"},
            "Say where a project's pictures have moved to.",
            "FOLDER takes the place of the one that their paths start from. The labels stay as they are.",
            {},
            runRelink};
}

} // namespace plateau::cli
