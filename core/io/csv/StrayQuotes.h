#pragma once

#include "core/io/csv/CsvScanner.h"

#include <vector>

// In a file that does not quote its cells, a mark at the start of one and a mark at the end of a later one
// pair up, and make one record of all the rows between them.

namespace plateau {

inline constexpr std::string_view swallowedRows =
    "A quotation mark opens a cell that takes in the rows after it. Remove the mark, or turn quotes off.";
inline constexpr std::string_view swallowedLines =
    "A quotation mark opens a cell that takes in the lines after it. Remove the mark, or turn quotes off. If "
    "they are one item, choose the comma as the separator.";

/// So many lines seldom all look like rows by chance.
inline constexpr std::ptrdiff_t manyRowLines = 4;

/// Whether the record has several lines, and no sign of a program that quotes: doubled marks, or marks around
/// every cell.
[[nodiscard]] bool mayHoldRows(const CsvRecord& record);

/// Whether each of its lines has `width` cells, and the separators are no punctuation, as the comma is that
/// ends a greeting or has a space after it.
[[nodiscard]] bool hasLinesOfRows(const CsvRecord& record, char delimiter, std::size_t width);

/// The lines of `record` as rows, if a column of ids proves that they are: it counts up from `before`,
/// through each of them, to the record that `after` gives next. Otherwise none.
[[nodiscard]] std::vector<CsvRecord> numberedRows(const CsvRecord& record, char delimiter,
                                                  const CsvRecord& before, CsvScanner after);

/// Whether text of one column comes from a program that quotes the cells that need it.
[[nodiscard]] bool quotesItsLines(std::string_view text);

} // namespace plateau
