#pragma once

#include "core/io/Source.h"
#include "core/io/table/LongRows.h"
#include "core/io/table/TableStart.h"

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace plateau {

/// Makes every name non-empty ("Column 3") and unique ("name (2)").
/// @return the names that were repeated.
std::vector<std::string> makeNamesUnique(std::vector<Column>& columns);

/// Shapes rows of cells, as a delimited file or a sheet holds them, into a table, without keeping a second
/// copy. It leaves out titles above the header, blank rows and notes under the data, tells whether there is
/// a header, names the columns, and makes room for ragged rows. Whatever it leaves out or mends, other than
/// a blank row, becomes a warning.
class TableShaper
{
public:
    /// In a delimited file, a row that is longer than the header has shifted cells, and is mended or refused.
    /// In a sheet every cell is in its column, so the table grows, and a short row is no fault either. The
    /// Sample of a stream is delimited, but is never refused.
    enum class Origin { Delimited, Sample, Sheet };

    /// Fills `source.table` and `source.header`, and adds to `source.warnings`.
    TableShaper(Source& source, const ReadOptions& options, Origin origin = Origin::Delimited);

    /// Give blank rows too: they set titles and notes apart. `line` counts from 1.
    /// @throws Error if the row is past a limit.
    void add(std::size_t line, std::span<const std::string> cells);

    /// The same for `count` cells joined by Table::separator.
    void addPacked(std::size_t line, std::string_view packed, std::size_t count);

    /// Call once, after the last row. @throws Error if a row has extra cells that cannot be placed.
    void finish();

    struct Top
    {
        std::size_t cells = 0;    ///< In the header, or else in the first item, counting empty ones.
        std::size_t itemLine = 0; ///< Of the first item; 0 if there is none.
    };
    /// Known after finish().
    [[nodiscard]] Top top() const { return m_top; }

private:
    void checkLimits(std::size_t line, std::string_view packed, std::size_t count) const;
    void shapeStart();
    void takeHeader(const PendingRow& header, std::span<const PendingRow> below);
    void nameBlankColumns(std::string_view packed);
    void take(std::size_t line, std::string_view packed, std::size_t count, bool afterBlank);
    void store(std::size_t line, std::string_view packed, std::size_t count);
    void storeHeld();
    [[nodiscard]] bool isNote(const PendingRow& row) const;

    Source& m_source;
    Top m_top;
    std::optional<bool> m_wantsHeader;
    bool m_joinsProject;
    Origin m_origin;
    std::vector<PendingRow> m_start; ///< The first rows, until the header is known.
    std::vector<PendingRow> m_held;  ///< Rows that are notes if no data follows them.
    std::string m_header;
    std::size_t m_mostCells = 0; ///< The columns, and any empty ones with which the rows are padded.
    bool m_isShaped = false;
    bool m_afterBlank = false;
    std::size_t m_sparseRows = 0; ///< Stored rows that are nearly empty.
    std::size_t m_gaps = 0;       ///< Stored rows that follow a blank one.
    std::vector<std::size_t> m_shortLines;
    std::optional<LongRows> m_mender; ///< Only if there are enough sound rows to go by.
    std::vector<std::size_t> m_mendedLines;
    std::vector<std::size_t> m_longLines;
    std::vector<std::size_t> m_headerLines;
};

} // namespace plateau
