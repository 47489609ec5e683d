#pragma once

#include <string>
#include <string_view>

namespace plateau {

struct CsvRecord
{
    std::size_t line = 0;       ///< Where it starts, from 1.
    std::string packed;         ///< The cells, joined by Table::separator.
    std::size_t count = 0;      ///< Of cells; at least 1.
    std::string_view raw;       ///< As it stands in the file, without the line end.
    bool hasStrayQuote = false; ///< A cell starts with a quotation mark that does not enclose it.
    bool spansLines = false;
    bool isAllQuoted = false;  ///< It has several cells, and each is in quotation marks.
    bool hasOpenQuote = false; ///< The text ended in the search for a closing mark, so more text may matter.
};

/// Splits text into records as RFC 4180 says, with any separator and any line end.
///
/// Where a cell starts with a quotation mark that does not enclose it, the mark is an ordinary character.
/// libcsv either refuses such a file or lets the mark swallow the following rows.
class CsvScanner
{
public:
    /// A `delimiter` of ' ' stands for any run of spaces, and Table::separator for none at all.
    CsvScanner(std::string_view text, char delimiter, bool quotes, std::size_t firstLine = 1);

    /// @return false at the end of the text. A record past limits::rowBytes is cut just past that limit.
    bool next(CsvRecord& record);

    [[nodiscard]] std::size_t offset() const { return m_offset; }
    /// Where the next record starts.
    [[nodiscard]] std::size_t line() const { return m_line; }

private:
    [[nodiscard]] std::size_t lineEnd();
    void scanCells(CsvRecord& record);
    bool scanQuoted(CsvRecord& record, std::size_t opening, bool backslashes);
    void skipLineEnd();

    std::string_view m_text;
    char m_delimiter;
    bool m_quotes;
    std::size_t m_line;
    std::size_t m_offset = 0;
    std::size_t m_nextFeed = 0; ///< Remembered, or a file without line feeds would be searched for each row.
};

} // namespace plateau
