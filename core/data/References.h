#pragma once

#include "core/data/Table.h"

#include <optional>

// Tables of bibliographic records, whatever database they come from.
namespace plateau {

/// A part of a reference. Every format is read into these and into further tags of RIS, and written from
/// them.
struct ReferenceField
{
    std::string_view name;
    std::string_view risTag; ///< Empty if RIS has none.
    /// What databases call its column, in small letters and digits. Of two columns, the earlier name wins.
    std::vector<std::string_view> otherNames;
};

/// The fields that every record has a column for. Among them are "database", such as "PubMed", and "search",
/// which is the name of the exported file.
[[nodiscard]] std::span<const ReferenceField> referenceFields();

/// Holds the fields of an added record that the project has no column for, each on a line as "NAME: value".
inline constexpr std::string_view otherFieldsName = "other_fields";

/// The field of a column that a database names in its own way, such as "Article Title" or "DI"; empty for any
/// other column.
[[nodiscard]] std::string_view referenceField(std::string_view columnName);

[[nodiscard]] std::optional<std::size_t> referenceColumn(std::span<const Column> columns,
                                                         std::string_view field);

/// Whether the title is text, and a DOI or the authors stand beside it as no feature.
[[nodiscard]] bool holdsReferences(std::span<const Column> columns);

/// Without the HTML that databases leave in titles and abstracts: "CO₂ & you" for "CO<sub>2</sub> &amp; you".
[[nodiscard]] std::string withoutMarkup(std::string_view text);

/// The cells of a row as people should read them: those of a reference without markup, others as they are.
[[nodiscard]] std::vector<std::string> readableCells(std::span<const Column> columns,
                                                     std::vector<std::string> cells);

/// The DOI in a cell, without any "https://doi.org/" before it; empty if there is none.
[[nodiscard]] std::string_view doiIn(std::string_view cell);

/// The year in a date such as "2019 Mar 15" or "Spring 2019"; empty if there is none.
[[nodiscard]] std::string_view yearIn(std::string_view date);

/// The names in "Reed, A.; Moss, B.", "Reed, A. and Moss, B." or "Reed A, Moss B".
[[nodiscard]] std::vector<std::string_view> authorsIn(std::string_view cell);

/// The first and the last page in "101-110", or in MEDLINE's "101-10". Nothing if the cell is no such range.
[[nodiscard]] std::optional<std::pair<std::string, std::string>> pageRangeIn(std::string_view cell);

/// One line that cites the record: "Reed, A.; Moss, B. · 2020 · Field Notes 12(3): 101-110".
[[nodiscard]] std::string citationOf(std::span<const Column> columns, std::span<const std::string> cells);

} // namespace plateau
