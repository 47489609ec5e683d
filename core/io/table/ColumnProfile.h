#pragma once

#include "core/data/Table.h"

#include <string_view>
#include <vector>

namespace plateau {

/// A date or a time of day, in figures or with the name of the month.
[[nodiscard]] bool isDate(std::string_view cell);

/// A local path that ends like a picture's.
[[nodiscard]] bool isImagePath(std::string_view cell);

/// Whether it ends with a question mark, or asks for an answer as a form does.
[[nodiscard]] bool isQuestion(std::string_view cell);

/// Words between spaces; in scripts without spaces, two characters count as a word.
[[nodiscard]] std::size_t wordCount(std::string_view cell);

/// What the cells of a column are like, in a sample of the rows.
struct ColumnProfile
{
    std::size_t filled = 0; ///< Cells that are not missing. The other counts are among these.
    std::size_t distinct = 0;
    std::size_t pointNumbers = 0; ///< Numbers if the decimal mark is a point.
    std::size_t commaNumbers = 0; ///< Numbers if it is a comma.
    std::size_t integers = 0;     ///< Nothing but digits.
    std::size_t codes = 0;        ///< Integers with a leading zero, or too long to be a quantity.
    std::size_t dates = 0;
    std::size_t images = 0;
    std::size_t splits = 0; ///< "train", "test" and the like.
    std::size_t tokens = 0; ///< One word with digits or address signs in it: "A-1043", "me@example.org".
    std::size_t words = 0;
    bool countsRows = false; ///< The cells go up or down by one from row to row.
    bool isSerial = false;   ///< They are a run of whole numbers in any order, with few gaps and none twice.
    bool isSorted = false;   ///< Such numbers only go up.
    bool isConstant = false; ///< All cells of the whole table are the same, or all are missing.
    std::size_t distinctWords = 0; ///< Among the cells that are no numbers.
    std::size_t sharedWords = 0;   ///< Words that stand in three or more different short cells.
};

/// The same table always gives the same profiles.
[[nodiscard]] std::vector<ColumnProfile> profileColumns(const Table& table);

} // namespace plateau
