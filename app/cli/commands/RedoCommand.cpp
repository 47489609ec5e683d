#include "app/cli/Commands.h"
#include "app/cli/Editing.h"

namespace plateau::cli {
namespace {

void runRedo(const Arguments& arguments)
{
    const auto project = openForEditing(arguments);
    if (project->log().redoable().empty())
        throw Error("There is nothing to redo.");
    const std::vector<Event> action(project->log().redoable().begin(), project->log().redoable().end());
    project->redo();
    reportAction(arguments, "Redone", action);
}

} // namespace

Command redoCommand()
{
    return {"redo", {"PROJECT"}, "Restore the last action that was undone.", "", {editingOptions()}, runRedo};
}

} // namespace plateau::cli
