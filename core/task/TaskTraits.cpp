#include "core/task/TaskTraits.h"

#include <algorithm>
#include <array>

namespace plateau {

std::span<const TaskTraits* const> allTasks()
{
    static constexpr std::array tasks{&classTask, &numberTask, &setTask};
    return tasks;
}

const TaskTraits& traitsOf(Task task)
{
    return **std::ranges::find(allTasks(), task, &TaskTraits::task);
}

bool canWiden(Task from, Task to)
{
    return from == Task::Classify && to == Task::MultiLabel;
}

const TaskTraits* findTask(std::string_view name)
{
    const auto found = std::ranges::find(allTasks(), name, &TaskTraits::name);
    return found == allTasks().end() ? nullptr : *found;
}

} // namespace plateau
