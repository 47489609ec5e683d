#pragma once

#include "core/project/file/Database.h"

namespace plateau {

/// Copies one table of a project into the same table of another file, a megabyte at a time.
class TableCopy
{
public:
    TableCopy(const Database& source, Database& target, const std::string& table);

    /// Takes the next rows, and lets go of the source's lock. @return false once it has reached the end.
    bool step();

    /// Takes every row that can be read, and steps over damage. @return false if there was any.
    bool salvage();

private:
    Statement m_read;
    Statement m_write;
    std::int64_t m_next = -1; ///< The least rowid still to come.
};

[[nodiscard]] std::vector<std::string> tablesOf(const Database& database);

/// Copies a project that is being labeled into an empty database. The large tables only grow meanwhile, so
/// they are taken in steps that no commit undoes, and the small ones at the end under one short lock.
/// @return false if `goesOn` said no, or the features were replaced meanwhile.
[[nodiscard]] bool copyWhileInUse(Database& source, Database& target, const std::function<bool()>& goesOn);

} // namespace plateau
