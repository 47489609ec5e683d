#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace plateau {

/// The cells that Table::separator joins.
[[nodiscard]] std::vector<std::string_view> splitPacked(std::string_view packed);
/// The same, in the memory that `cells` already has.
void splitPackedInto(std::string_view packed, std::vector<std::string_view>& cells);

/// The number of cells that are not blank, counting no further than `enough`.
[[nodiscard]] std::size_t filledCells(std::string_view packed, std::size_t enough = std::string_view::npos);

/// A row that is not blank, and whose place in the table is not yet known.
struct PendingRow
{
    std::size_t line = 0;
    std::string packed;
    std::size_t count = 0;
    bool afterBlank = false;
};

/// The commonest count of cells; the larger of equally common ones.
[[nodiscard]] std::size_t usualCount(std::span<const PendingRow> rows);

struct TableStart
{
    std::size_t row = 0; ///< The rows before this one are titles.
    bool isHeader = true;
};

/// Finds where the table starts among the first rows of a file, of which there is at least one. A row is a
/// header if it has common column names, or words above columns of numbers or dates; it is data if it is
/// like the rows below it. In doubt it is a header. `header` is the user's word on that.
[[nodiscard]] TableStart findTableStart(std::span<const PendingRow> rows, std::optional<bool> header);

} // namespace plateau
