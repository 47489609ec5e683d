#pragma once

#include <QString>

#include <string>
#include <string_view>

namespace plateau {

/// What a cell's number format says about its value.
struct XlsxStyle
{
    enum class Kind { Number, Date, Duration };

    Kind kind = Kind::Number;
    std::size_t digits = 0;   ///< Before the point, at least: 5 for "00000".
    std::size_t decimals = 0; ///< After it, at least: 2 for "0.00".
};

/// The style of a format code, or of the built-in format `id` if the code is empty.
[[nodiscard]] XlsxStyle xlsxStyle(int id, const QString& code);

/// A stored number as text. Dates are ISO 8601; zeros are added as the style says, but nothing is rounded.
[[nodiscard]] std::string xlsxNumberText(std::string_view stored, XlsxStyle style, bool from1904);

/// A workbook writes a character that XML cannot hold as `_x000D_`, and such text itself as `_x005F_x000D_`.
[[nodiscard]] std::string decodeXlsxText(const QString& text);
[[nodiscard]] QString encodeXlsxText(std::string_view text);

} // namespace plateau
