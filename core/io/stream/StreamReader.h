#pragma once

#include "core/io/stream/StreamBuffer.h"
#include "core/io/stream/StreamRows.h"

namespace plateau {

/// Reads UTF-8 CSV, TSV or JSON Lines a row at a time, in constant memory. The path "-" is standard input.
class StreamReader
{
public:
    enum class Result {
        Row,
        Header,  ///< A line that repeats the header was skipped.
        Bad,     ///< A line cannot be an item; see problem(). To read on would lose it.
        Waiting, ///< A growing file has no whole row for now. Call again later.
        End      ///< Never for a growing file.
    };

    static constexpr std::size_t rowLimit = std::size_t(16) << 20; ///< In bytes.

    /// Whether `path` is a pipe, or is named like a file that this class reads.
    [[nodiscard]] static bool suits(const QString& path);

    /// Guesses the layout from the header and up to 1,000 rows, and stands before the first item.
    /// @param isGrowing makes a last line without its line end, or with an open quote, wait for the rest.
    /// @throws Error if the file cannot be read or has no whole item yet.
    StreamReader(const QString& path, const ReadOptions& options, bool isGrowing);

    /// Resumes a file. @throws Error if it cannot be read, or no row starts at `position` any more.
    StreamReader(const QString& path, StreamLayout layout, StreamPosition position, bool isGrowing);

    [[nodiscard]] const StreamLayout& layout() const { return m_layout; }

    /// Blocks only on a pipe. Empty lines are passed over.
    /// @throws Error if reading fails, the file shrank or was replaced, or a row is past `rowLimit`.
    Result next();

    /// After Result::Row: a cell a column, valid until the next call of next().
    [[nodiscard]] std::span<const std::string_view> cells() const { return m_rows.cells; }
    /// Where the last row or bad line starts, from 1.
    [[nodiscard]] std::size_t line() const { return m_line; }
    /// Why the line is no item. After Result::Row it is empty, or tells once of a key that is no column.
    [[nodiscard]] const std::string& problem() const { return m_rows.problem; }
    /// Just past the last row or bad line.
    [[nodiscard]] StreamPosition position() const { return {m_buffer.offset(), m_nextLine}; }

    /// `action` runs before each read from the system, which may block: the time to flush output.
    void beforeReading(std::function<void()> action) { m_buffer.beforeFetch = std::move(action); }

private:
    StreamBuffer m_buffer;
    bool m_isGrowing;
    bool m_hasEnded = false;
    StreamLayout m_layout;
    StreamRows m_rows{m_layout};
    std::size_t m_line = 0;
    std::size_t m_nextLine;
};

} // namespace plateau
