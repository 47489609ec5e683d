#include "core/task/TaskTraits.h"

#include "core/data/NumberLabels.h"
#include "core/labels/Labels.h"

#include <fmt/ranges.h>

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

std::string TaskTraits::print(const Labels& labels, const Label& label, int digits) const
{
    const PlainLabel value = plain(labels, label);
    if (const auto* names = std::get_if<std::vector<std::string>>(&value))
        return names->empty() ? "(none)" : fmt::format("{}", fmt::join(*names, " + "));
    const auto* number = std::get_if<double>(&value);
    return number ? fmt::format("{:.{}g}", *number, digits) : std::get<std::string>(value);
}

bool TaskTraits::outlives(const Labels& labels, const Label& label, ClassId removed) const
{
    ClassSet rest = label.classes();
    return std::erase(rest, removed) == 0 || accepts(labels, Label::ofClasses(std::move(rest)));
}

bool TaskTraits::suitsClassCount(std::size_t count) const
{
    return count >= fewestClasses && count <= (hasClasses ? classLimit : 0);
}

void TaskTraits::checkRoomForClasses(std::size_t count, std::string_view remedy) const
{
    if (count > 0 && !hasClasses)
        throw Error("This project's labels are {}, so it has no classes.", answers);
    if (count > classLimit)
        throw Error("A project can have at most {} classes. {}", classLimit, remedy);
}

const TaskTraits& likelyTask(const Table& table)
{
    // Only an export of several classes an item is read as such unasked, and this is its separator.
    if (std::ranges::count(table.columns, ';', &Column::labelSeparator) > 0)
        return setTask;
    return looksContinuous(table) ? numberTask : classTask;
}

const TaskTraits* findTask(std::string_view name)
{
    const auto found = std::ranges::find(allTasks(), name, &TaskTraits::name);
    return found == allTasks().end() ? nullptr : *found;
}

} // namespace plateau
