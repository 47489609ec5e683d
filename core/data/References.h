#pragma once

#include "core/base/Ids.h"
#include "core/data/Table.h"

#include <optional>

// Tables of bibliographic records, whatever database they come from.
namespace plateau {

/// "title", "abstract", "doi", "authors", "journal" or "year" for a column that a database names in its own
/// way, such as "Article Title" or "DI"; empty for any other.
[[nodiscard]] std::string_view referenceField(std::string_view columnName);

[[nodiscard]] std::optional<std::size_t> referenceColumn(std::span<const Column> columns,
                                                         std::string_view field);

/// Makes records that are surely of one work duplicates of the first. Their titles have the same letters and
/// digits, and the DOI, the abstract, or the authors and the year bear that out. It does nothing unless the
/// title is text, and a DOI or the authors stand beside it. @return how many records it joined to an earlier
/// one.
std::size_t joinSameWorks(const Table& table, std::vector<ItemId>& originals);

} // namespace plateau
