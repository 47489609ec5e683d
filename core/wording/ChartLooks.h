#pragma once

#include <QPolygonF>

#include <string_view>

// What ChartData::Line::look stands for, alike in the window and in every kind of file.
namespace plateau {

/// Lengths on and off, in widths of the line. It is empty for the look 0, which is solid.
[[nodiscard]] QList<qreal> dashesOf(int look);

struct MarkShape
{
    QPolygonF outline; ///< Around 0, with a radius of about 1 and y downwards.
    bool isFilled = false;
    std::string_view latex; ///< Its name in pgfplots.
};

[[nodiscard]] MarkShape shapeOf(int look);

} // namespace plateau
