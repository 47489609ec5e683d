#include "app/cli/Commands.h"
#include "app/cli/Editing.h"

namespace plateau::cli {
namespace {

void runSkip(const Arguments& arguments)
{
    markItems(arguments, &Project::skip, "put off until later");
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

} // namespace plateau::cli
