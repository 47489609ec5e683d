#pragma once

#include "core/io/Source.h"
#include "core/labels/Event.h"
#include "core/task/TaskTraits.h"

#include <functional>
#include <map>

namespace plateau {

/// How a file is read for a project of that task.
[[nodiscard]] ReadOptions readOptionsFor(Task task);

/// Reads a file's labels as numbers, or as positions in `classes`, to which it adds those that are new.
/// @throws Error if one is no number, or there are too many classes.
[[nodiscard]] RowTargets readTargets(const Table& table, const QString& path, Task task,
                                     std::vector<std::string>& classes);

/// By row, the answer of each annotator that a labeling tool's export names.
using RowVotes = std::map<std::size_t, std::vector<std::pair<std::string, Label>>>;

/// Reads Source::answers as readTargets() reads labels. There are none if the user chose another label
/// column.
[[nodiscard]] RowVotes readVotes(const Source& source, Task task, std::vector<std::string>& classes);

/// The events, made from `given`, by which `row` gets its label: one for each of its votes, which are in
/// conflict if they differ; else one for `target`; else none.
[[nodiscard]] std::vector<Event> importedAnswers(Event given, const std::optional<Label>& target,
                                                 const ClassSet& unknown, const RowVotes& votes,
                                                 std::size_t row);

/// An export of several classes an item lists those that each label says nothing of. These are those of
/// `row`; there are none in any other table. @param idOf gives the class of a name, if there is one.
[[nodiscard]] ClassSet
importedUnknowns(const Table& table, std::size_t row, Task task,
                 const std::function<std::optional<ClassId>(const std::string&)>& idOf);

/// Adds to `classes` those that such a table names only as unknown.
void addUnknownClasses(const Table& table, Task task, std::vector<std::string>& classes);

} // namespace plateau
