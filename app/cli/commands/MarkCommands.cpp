#include "app/cli/Commands.h"
#include "app/cli/Editing.h"

namespace plateau::cli {

namespace {

void runSkip(const Arguments& arguments)
{
    markItems(arguments, &Project::skip, "put off until later");
}

void runExclude(const Arguments& arguments)
{
    markItems(arguments, &Project::exclude, "excluded");
}

void runClear(const Arguments& arguments)
{
    markItems(arguments, [](Project& project, ItemId item) { project.clear({&item, 1}); }, "unlabeled");
}

} // namespace

Command skipCommand()
{
    return {"skip",
            {"PROJECT ITEM..."},
            "Put items off until later.",
            "They are asked again when nothing else is left.",
            {editingOptions()},
            runSkip};
}

Command excludeCommand()
{
    return {"exclude",
            {"PROJECT ITEM..."},
            "Take items out of the pool.",
            "They are never asked, and no longer count in the stability score.",
            {editingOptions()},
            runExclude};
}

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
