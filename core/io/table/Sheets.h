#pragma once

#include "core/io/Source.h"

// A file may hold several tables: the sheets of a workbook, or the lists in a JSON object.
namespace plateau {

/// Several of the tables could be the items. `sheets` names all, for the user to choose from.
class UnchosenSheet : public Error
{
public:
    /// `rivals` are those that could be the items, and `kind` is "sheets" or "lists".
    UnchosenSheet(const Source& source, std::span<const std::string> rivals, std::string_view kind);

    std::vector<std::string> sheets;
};

/// The position in `source.sheets` of what the user chose, by name or by number. @throws Error.
[[nodiscard]] std::size_t chosenSheet(const Source& source, const std::string& name);

/// Whether a table of this name and length explains the items, as "Read me" or "labels" does.
[[nodiscard]] bool isAside(std::string_view name, std::size_t rows);

} // namespace plateau
