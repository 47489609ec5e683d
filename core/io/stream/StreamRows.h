#pragma once

#include "core/io/Source.h"
#include "core/io/csv/CsvScanner.h"
#include "core/io/json/JsonNode.h"

#include <cstdint>
#include <unordered_map>

namespace plateau {

/// The place between two rows of a stream.
struct StreamPosition
{
    std::uint64_t offset = 0; ///< In bytes.
    std::size_t line = 1;     ///< Of the row that starts there.

    bool operator==(const StreamPosition&) const = default;
};

/// How a stream's lines are understood. Keep it with a position to resume.
struct StreamLayout
{
    /// For one column. A layout is saved as text, so ASCII's unit separator stands in.
    static constexpr char noDelimiter = '\x1f';

    bool isJson = false; ///< JSON Lines, whose keys are the columns' names; otherwise delimited text.
    char delimiter = ',';
    bool quotes = true;
    std::vector<Column> columns;
    StreamPosition start;                 ///< Of the first item.
    std::vector<Warning> warnings{};      ///< From the guess, about the lines above the first item.
    std::vector<std::string> unlabeled{}; ///< From the guess: the labels that mean "no label yet".
    bool undoesGuards = false;            ///< Takes away the apostrophe that an export puts before a formula.
    std::optional<std::size_t> labeledBy{}; ///< An export's column that says whose each label is.
};

/// Splits the first row off text that may end in the middle of one. Delimited rows need no allocation.
class StreamRows
{
public:
    enum class Kind { Row, Empty, Header, Bad, Partial };

    struct Cut
    {
        Kind kind = Kind::Partial;
        std::size_t bytes = 0;
        std::size_t lines = 1;
    };

    /// A delimited row is brought to as many cells as `layout` has columns, if it has any.
    explicit StreamRows(StreamLayout& layout);

    /// @param isFinal no more text will come, so no row is Partial.
    Cut cut(std::string_view text, bool isFinal);

    bool addsColumns = false; ///< A JSON key that is new becomes a column of the layout.
    std::vector<std::string_view> cells;
    std::string problem;

private:
    Cut cutDelimited(std::string_view text, bool isFinal);
    void splitJson(std::string_view line);
    void putJson(const std::string& name, const JsonNode& value);

    StreamLayout& m_layout;
    CsvRecord m_record;
    std::vector<std::string> m_values;
    std::unordered_map<std::string, std::size_t> m_positions;
    std::size_t m_keysFound = 0;
    std::string m_newKey;
    bool m_hasToldOfKey = false;
};

} // namespace plateau
