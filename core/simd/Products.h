#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

/// The inner loops. Each is compiled for several instruction sets, and Highway picks one as the program runs.
/// A row's result does not depend on the rows around it, so it is the same however the work is divided.
namespace plateau::simd {

/// A matrix whose entry (i, j) is data[i × rowStep + j × columnStep].
template <typename T>
struct ViewOf
{
    const T* data = nullptr;
    std::size_t rows = 0;
    std::size_t columns = 0;
    std::size_t rowStep = columns;
    std::size_t columnStep = 1;
};
using MatrixView = ViewOf<float>;

/// out[i] = row i of `rows` · `vector`. The rows are as long as the vector, and follow one another.
void multiplyVector(const float* rows, std::span<const float> vector, std::span<float> out);

/// The right side of a product, laid out once for many. Each panel is some columns of every row.
template <typename T>
class PanelsOf
{
public:
    static constexpr std::size_t width = 32;

    /// One row of a panel, padded with zeros.
    struct alignas(64) Line
    {
        std::array<T, width> values;
    };

    PanelsOf() = default;
    explicit PanelsOf(const ViewOf<T>& matrix);

    [[nodiscard]] std::size_t rows() const { return m_rows; }
    [[nodiscard]] std::size_t columns() const { return m_columns; }
    /// The panel that holds `column`.
    [[nodiscard]] const Line* panel(std::size_t column) const
    {
        return m_lines.data() + column / width * m_rows;
    }

private:
    std::size_t m_rows = 0;
    std::size_t m_columns = 0;
    std::vector<Line> m_lines;
};
using Panels = PanelsOf<float>;

/// Where a product goes.
template <typename T>
struct ProductRows
{
    T* data = nullptr;
    std::size_t rowStep = 0;
    const T* bias = nullptr; ///< If it is set, it is added to every row. It is padded as a panel is.
};

/// left × right. If `left` has fewer columns than `right` has rows, the last of those are left out.
void multiplyPanels(const MatrixView& left, const Panels& right, const ProductRows<float>& out);
void multiplyPanels(const ViewOf<double>& left, const PanelsOf<double>& right,
                    const ProductRows<double>& out);

inline constexpr std::size_t tileRows = 64;

/// Fills `out`, row after row, with rows [first, first + count) of a matrix times `right`. The matrix is a
/// run of tiles of `tileRows` rows, and each tile is stored column by column.
void multiplyTiles(std::span<const std::int16_t> tiles, std::size_t first, std::size_t count,
                   const MatrixView& right, float* out);

/// Σ max(0, from[i] − to[i]).
[[nodiscard]] float sumOfFalls(std::span<const float> from, const float* to);

} // namespace plateau::simd
