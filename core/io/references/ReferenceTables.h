#pragma once

#include "core/io/references/RecordTable.h"

// References in the tables that databases export, and in those of projects.
namespace plateau {

/// Whether the names of the columns are those of a database's export.
[[nodiscard]] bool namesReferenceFields(std::span<const Column> columns);

/// Makes the title and the abstract of such a table its text, and nothing else a feature. The table keeps its
/// columns, and gains "abstract", "database", "search" and "other_fields" if it lacks them. Call it before
/// roles are assigned.
void mendReferenceTable(Source& source);

[[nodiscard]] bool isRisTag(std::string_view name);

/// For each column, what a Record calls it.
[[nodiscard]] std::vector<std::string> risTagsOf(std::span<const Column> columns);

/// Leaves out empty cells, and those whose tag is empty.
[[nodiscard]] Record recordOfRow(std::span<const std::string> tags, std::span<const std::string_view> cells);

/// Says how many records are the same work as another, and how many pairs are in doubt.
void checkSameWorks(Source& source);

} // namespace plateau
