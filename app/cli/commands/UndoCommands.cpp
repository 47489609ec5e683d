#include "app/cli/Commands.h"
#include "app/cli/Editing.h"

namespace plateau::cli {

namespace {

void runUndo(const Arguments& arguments)
{
    const auto project = openForEditing(arguments);
    if (project->log().undoable().empty())
        throw Error("There is nothing to undo.");
    const std::vector<Event> action(project->log().undoable().begin(), project->log().undoable().end());
    project->undo();
    reportAction(arguments, "Undone", action);
}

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

Command undoCommand()
{
    return {"undo",
            {"PROJECT"},
            "Take back the last action.",
            "Labels that came with the data cannot be undone.",
            {editingOptions()},
            runUndo};
}

Command redoCommand()
{
    return {"redo", {"PROJECT"}, "Restore the last action that was undone.", "", {editingOptions()}, runRedo};
}

} // namespace plateau::cli
