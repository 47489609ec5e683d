#include "core/wording/ChartLooks.h"

#include <array>
#include <cmath>
#include <numbers>

namespace plateau {

QList<qreal> dashesOf(int look)
{
    static const QList<QList<qreal>> patterns{
        {}, {4, 2}, {1, 1.5}, {6, 1.5, 1, 1.5}, {9, 2}, {4, 1.5, 1, 1.5, 1, 1.5}, {2, 4}};
    return patterns[look % patterns.size()];
}

MarkShape shapeOf(int look)
{
    struct Kind
    {
        int corners;
        double turn; ///< Of the first corner from the top, as a share of a side.
        std::string_view hollow;
        std::string_view filled;
    };
    constexpr std::array<Kind, 5> kinds{{{16, 0, "o", "*"},
                                         {3, 0, "triangle", "triangle*"},
                                         {4, 0.5, "square", "square*"},
                                         {4, 0, "diamond", "diamond*"},
                                         {5, 0, "pentagon", "pentagon*"}}};
    const Kind& kind = kinds.at(std::size_t(look) % kinds.size());
    MarkShape shape{.isFilled = std::size_t(look) / kinds.size() % 2 == 1};
    shape.latex = shape.isFilled ? kind.filled : kind.hollow;
    // A shape with few corners looks smaller than it is.
    const double radius = 0.85 + 1.2 / kind.corners;
    for (int corner = 0; corner < kind.corners; ++corner) {
        const double angle = 2 * std::numbers::pi * (corner + kind.turn) / kind.corners;
        shape.outline << radius * QPointF(std::sin(angle), -std::cos(angle));
    }
    return shape;
}

} // namespace plateau
