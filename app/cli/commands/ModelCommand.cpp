#include "app/cli/Commands.h"
#include "app/cli/ProgressLine.h"
#include "app/cli/Terminal.h"
#include "core/project/Project.h"
#include "core/project/export/ModelExport.h"

#include <QJsonObject>

namespace plateau::cli {
namespace {

void runModel(const Arguments& arguments)
{
    Project project(arguments.path(0), Opening::Read);
    Learner().catchUp(project, ProgressLine().progress());
    try {
        exportModel(project.snapshot(), arguments.path(1), ProgressLine().progress(),
                    arguments.has("--with-rows") ? ModelRows::With : ModelRows::Without);
    } catch (const ModelNeedsRows& error) {
        throw Error("{} To export it all the same, add --with-rows.", error.what());
    }
    if (arguments.json())
        printJson(QJsonObject{{"path", arguments.path(1)}});
    else
        printLine(fmt::format("Wrote the model to {}.", arguments.path(1).toStdString()));
}

} // namespace

Command modelCommand()
{
    return {"model",
            {"PROJECT OUT"},
            "Write the project's model as JSON.",
            "It holds the classes, the weights, and how cells become features, but no row of the data.",
            {{"Options",
              {{"--with-rows", "", "Keep the rows of the data that a kernel model compares items with."}}}},
            runModel};
}

} // namespace plateau::cli
