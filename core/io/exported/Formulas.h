#pragma once

#include "core/data/Table.h"

// A spreadsheet runs a cell of a CSV file that starts like a formula, unless an apostrophe guards it.
namespace plateau {

/// Whether a spreadsheet may run the cell. A number such as -1 is no formula.
[[nodiscard]] bool isFormula(std::string_view cell);

/// Whether a writer puts an apostrophe before the cell. A formula that has some already gets one more, so
/// that a reader can always take one away.
[[nodiscard]] bool needsFormulaGuard(std::string_view cell);

/// The cell without that apostrophe.
[[nodiscard]] std::string_view withoutFormulaGuard(std::string_view cell);

/// Takes those apostrophes away. A table with a live formula was not guarded, and stays as it is.
void removeFormulaGuards(Table& table);

} // namespace plateau
