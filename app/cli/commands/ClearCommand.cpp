#include "app/cli/Commands.h"
#include "app/cli/Editing.h"

namespace plateau::cli {
namespace {

void runClear(const Arguments& arguments)
{
    markItems(arguments, [](Project& project, ItemId item) { project.clear({&item, 1}); }, "unlabeled");
}

} // namespace

Command clearCommand()
{
    return {"clear",
            {"PROJECT ITEM..."},
            "Take away labels, exclusions or \"later\".",
            "The items can then be asked again.",
            {editingOptions()},
            runClear};
}

} // namespace plateau::cli
