#pragma once

#include "core/project/file/Database.h"

namespace plateau {

/// SQL scripts; the one at position n takes a project file from format version n to n + 1.
using Migrations = std::span<const char* const>;

/// This release's migrations. Their number is its format version.
[[nodiscard]] Migrations migrations();

/// Makes the tables in an empty database.
void createSchema(Database& database);

/// Opens a project file for writing. A file of an earlier version is first copied to NAME.vN.backup, and then
/// migrated in one transaction.
/// @throws Error, leaving the file untouched, if it is foreign, damaged or newer.
[[nodiscard]] std::unique_ptr<Database> openProjectFile(const QString& path, Migrations steps = migrations());

/// Opens a project only to read it, as it is at this moment. Its writer has to wait, so let go of it soon.
/// An older format is not migrated: it only lacks tables that its log never calls for.
/// @throws Error as openProjectFile() does.
[[nodiscard]] std::unique_ptr<Database> peekAtProjectFile(const QString& path);

/// The same for a project that may be open elsewhere: see Database::Mode::Watch.
[[nodiscard]] std::unique_ptr<Database> watchProjectFile(const QString& path);

/// As watchProjectFile(), after rolling back any commit that a crash cut short.
/// @return null if the file is damaged or of an earlier format, and so must first be opened for writing.
[[nodiscard]] std::unique_ptr<Database> readProjectFile(const QString& path);

} // namespace plateau
