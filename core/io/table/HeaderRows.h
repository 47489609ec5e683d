#pragma once

#include "core/data/Table.h"
#include "core/io/table/TableStart.h"

#include <map>

namespace plateau {

/// The rows between a header and the items.
struct HeaderRows
{
    std::size_t count = 0;
    std::string_view kind = {};             ///< For a message: "a row of units".
    std::map<std::size_t, Role> roles = {}; ///< Those that the rows state.
    bool namesColumns = false;              ///< The first of them names the columns that the header does not.
};

/// Finds units, the questions of a survey, or Orange's types and flags, at the start of `rows`.
[[nodiscard]] HeaderRows findHeaderRows(std::string_view header, std::span<const PendingRow> rows);

/// Orange may also put a column's type and flag before its name, as in "cD#kind". Takes them off.
/// @return the roles that they state.
[[nodiscard]] std::map<std::size_t, Role> takeOrangePrefixes(std::vector<Column>& columns);

} // namespace plateau
