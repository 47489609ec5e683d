#include "app/cli/Commands.h"
#include "app/cli/Editing.h"

namespace plateau::cli {
namespace {

void runExclude(const Arguments& arguments)
{
    markItems(arguments, &Project::exclude, "excluded");
}

} // namespace

Command excludeCommand()
{
    return {"exclude",
            {"PROJECT ITEM..."},
            "Take items out of the pool.",
            "They are never asked, and no longer count in the stability score.",
            {editingOptions()},
            runExclude};
}

} // namespace plateau::cli
