#pragma once

#include "core/data/Embeddings.h"
#include "core/data/RowStore.h"

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace plateau {

/// What a column is used for. The cell of a Vector holds `index:value` pairs, such as "3:0.5 17:1".
/// A Guess is another model's prediction of the label, and Confidence says how sure that model was.
enum class Role { Numeric, Categorical, Text, Image, Label, Ignored, Vector, Guess, Confidence };

/// Whether the column tells of the answer, and so is not shown with the item.
[[nodiscard]] constexpr bool tellsAnswer(Role role)
{
    return role == Role::Label || role == Role::Guess || role == Role::Confidence;
}

/// Whether features are made from the column.
[[nodiscard]] constexpr bool isFeature(Role role)
{
    return role != Role::Ignored && !tellsAnswer(role);
}

/// "numeric", "categorical", "text", "image", "label", "ignored", "vector", "guess" or "confidence".
[[nodiscard]] std::string_view roleName(Role role);

/// @throws Error if no role has that name.
[[nodiscard]] Role roleNamed(std::string_view name);

struct Column
{
    std::string name;
    Role role = Role::Ignored;
    bool decimalComma = false; ///< Numbers are written 1.234,5 rather than 1,234.5.
    char labelSeparator = 0; ///< Between the classes in a label cell, where it may have several; 0 to guess.

    bool operator==(const Column&) const = default;
};

/// Rows of UTF-8 cells, exactly as read. A row is stored packed: its cells, joined by a byte that
/// UTF-8 never uses. Most of a large table is kept out of memory (see RowStore). Views of its cells are valid
/// until a row is appended.
class Table
{
public:
    static constexpr char separator = '\xff';

    Table() = default;
    Table(Table&&) noexcept = default;
    Table& operator=(Table&&) noexcept = default;
    Table(const Table&) = delete;
    Table& operator=(const Table&) = delete;
    ~Table() = default;

    std::vector<Column> columns;
    /// If there are any, the model sees them in place of the columns.
    Embeddings embeddings;

    [[nodiscard]] std::size_t rowCount() const { return m_rows.size(); }

    /// Cells must be valid UTF-8. A row may have fewer cells than there are columns; the rest are empty.
    void append(std::span<const std::string_view> cells);
    void append(std::span<const std::string> cells);
    void appendPacked(std::string_view packed) { m_rows.append(packed); }

    [[nodiscard]] std::string_view packed(std::size_t row) const { return m_rows[row]; }

    /// Takes time in proportion to the row's length; use `split` to visit many cells of a row.
    [[nodiscard]] std::string_view cell(std::size_t row, std::size_t column) const;

    /// Fills `cells` with one view a column.
    void split(std::size_t row, std::vector<std::string_view>& cells) const;

    [[nodiscard]] std::vector<std::string> row(std::size_t row) const;

private:
    RowStore m_rows;
};

/// The different cells of a column, in the order in which they first occur.
struct DistinctCells
{
    std::vector<std::string_view> values;
    std::vector<std::size_t> counts; ///< For each value.
    std::vector<int> rows;           ///< For each row, a position in `values`.
};

[[nodiscard]] DistinctCells distinctCells(const Table& table, std::size_t column);

/// The positions of the columns that have `role`.
[[nodiscard]] std::vector<std::size_t> columnsWith(std::span<const Column> columns, Role role);

[[nodiscard]] bool hasTextOrPicture(std::span<const Column> columns);

} // namespace plateau
