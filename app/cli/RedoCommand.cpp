#include "app/cli/Commands.h"
#include "app/cli/Editing.h"

namespace plateau::cli {
namespace {

void runRedo(const Arguments& arguments)
{
    const auto project = openForEditing(arguments);
    if (project->log().redoable().empty())
        throw Error("There is nothing to redo.");
    const Event action = project->log().redoable().front();
    project->redo();
    reportAction(arguments, "Redone", action);
}

} // namespace

Command redoCommand()
{
    return {"redo", {"PROJECT"}, "Restore the last action that was undone.", "", {editingOptions()}, runRedo};
}

} // namespace plateau::cli
