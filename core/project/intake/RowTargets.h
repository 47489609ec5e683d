#pragma once

#include "core/io/Source.h"
#include "core/task/TaskTraits.h"

#include <functional>

namespace plateau {

/// How a file is read for a project of that task.
[[nodiscard]] ReadOptions readOptionsFor(Task task);

/// Reads a file's labels as numbers, or as positions in `classes`, to which it adds those that are new.
/// @throws Error if one is no number, or there are too many classes.
[[nodiscard]] RowTargets readTargets(const Table& table, const QString& path, Task task,
                                     std::vector<std::string>& classes);

/// An export of several classes an item lists those that each label says nothing of. These are those of
/// `row`; there are none in any other table. @param idOf gives the class of a name, if there is one.
[[nodiscard]] ClassSet
importedUnknowns(const Table& table, std::size_t row, Task task,
                 const std::function<std::optional<ClassId>(const std::string&)>& idOf);

/// Adds to `classes` those that such a table names only as unknown.
void addUnknownClasses(const Table& table, Task task, std::vector<std::string>& classes);

} // namespace plateau
