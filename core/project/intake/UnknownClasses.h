#pragma once

#include "core/data/Table.h"
#include "core/labels/Labels.h"

#include <functional>

namespace plateau {

/// An export of several classes an item lists those that each label says nothing of. These are
/// those of `row`; there are none in any other table.
/// @param idOf gives the class of a name, if there is one.
[[nodiscard]] ClassSet
importedUnknowns(const Table& table, std::size_t row,
                 const std::function<std::optional<ClassId>(const std::string&)>& idOf);

/// Adds to `classes` those that such a table names only as unknown.
void addUnknownClasses(const Table& table, std::vector<std::string>& classes);

} // namespace plateau
