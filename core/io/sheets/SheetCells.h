#pragma once

#include "core/data/Table.h"
#include "core/io/files/SizeBudget.h"

#include <string>
#include <vector>

namespace plateau {

/// As many as Excel has.
inline constexpr std::size_t sheetColumns = 16'384;

/// The cells of a sheet, before any is taken for a header. Lines are the sheet's row numbers.
struct SheetCells
{
    Table rows; ///< Those that are not empty, each from column A to its last filled cell. Has no columns.
    std::vector<std::size_t> lines;          ///< One for each of `rows`.
    std::size_t emptyColumns = sheetColumns; ///< To the left of every filled cell.
    std::vector<std::size_t> unsolved;       ///< Lines with a formula whose result was not saved.
    std::size_t hiddenRows = 0;
};

/// Gathers a sheet row by row, whatever its format. Lines and columns count from 1.
/// Every method throws Error past a limit.
class SheetBuilder
{
public:
    explicit SheetBuilder(SizeBudget& budget);

    /// Puts a cell into the row at hand.
    void put(std::size_t column, std::string_view cell);
    /// Ends that row, which stands `count` times from `line` on.
    void endRow(std::size_t line, bool isHidden = false, std::size_t count = 1);

    /// Notes a cell that spans the lines from `top` to `bottom`.
    void merge(std::size_t top, std::size_t bottom, std::size_t column);
    void noteUnsolved(std::size_t line);

    /// The sheet as it is shown, with the value of a merged cell in each of its rows.
    [[nodiscard]] SheetCells finish();

private:
    struct Merged
    {
        std::size_t top = 0;
        std::size_t bottom = 0;
        std::size_t column = 0;
    };

    void fillMerged();

    SizeBudget& m_budget;
    SheetCells m_cells;
    std::vector<Merged> m_merged;
    std::string m_packed;
    std::size_t m_lastFilled = 0;
};

} // namespace plateau
