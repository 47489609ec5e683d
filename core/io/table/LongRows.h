#pragma once

#include "core/io/table/TableStart.h"

#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

namespace plateau {

/// Mends rows that have too many cells because a text holds the separator and has no quotation marks.
class LongRows
{
public:
    /// Learns what each column holds from those of `sample` that have `width` cells.
    LongRows(std::size_t width, char delimiter, std::span<const PendingRow> sample = {});

    /// The packed row with the pieces of its text joined again; nothing if it is not clear which they are.
    [[nodiscard]] std::optional<std::string> mended(std::string_view packed) const;

    /// How many cells hold a number or a recurring value, as their column does. Nothing if the row does not
    /// suit the columns.
    [[nodiscard]] std::optional<std::size_t> tellingCells(std::string_view packed) const;

    /// Whether a cell is one of the few words that its column holds.
    [[nodiscard]] bool hasClassWord(std::string_view packed) const;

private:
    struct Content
    {
        std::set<std::string, std::less<>> values;
        std::size_t filled = 0;
        std::size_t numbers = 0;
        std::size_t phrases = 0; ///< Cells of several words.

        [[nodiscard]] bool admits(std::string_view cell) const;
    };

    /// The one column of text that can take the extra cells so that every other cell suits its column.
    [[nodiscard]] std::optional<std::size_t> splitColumn(std::span<const std::string_view> cells) const;

    std::vector<Content> m_columns;
    char m_delimiter;
};

} // namespace plateau
