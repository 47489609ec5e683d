#pragma once

#include <QColor>
#include <QList>
#include <QPointF>
#include <QString>

#include <optional>
#include <vector>

namespace plateau {

/// All that a chart shows, as a plain value. Text is plain text. Points that are not finite are left out.
/// An unset colour is taken from the palette.
struct ChartData
{
    enum class Style {
        Solid,
        Dashed, ///< For a threshold.
        Points, ///< A scatter.
        Marks   ///< Shapes on a curve, such as its stops. The legend names those of one name once.
    };

    enum class Scale {
        Linear,
        Percent, ///< Values are fractions, shown as percentages from 0 to 100.
        Log      ///< Values that are not positive are drawn on the floor.
    };

    struct Range
    {
        double low = 0;
        double high = 0;
    };

    struct Line
    {
        QString name;
        QList<QPointF> points; ///< By rising x.
        Style style = Style::Solid;
        std::vector<Range> band; ///< Empty, or one interval for each point.
        QColor colour;
        QString caption; ///< Written beside the line, to say what its latest value means.
        int look = 0;    ///< Its dashes or its shape, which tell it apart in grey; see ChartLooks.h.
    };

    /// A named upright line, such as a rule's stop.
    struct Marker
    {
        QString name;
        double x = 0;
        bool strong = true; ///< False: dotted and quiet.
        QColor colour;
    };

    /// A value with its interval, drawn across. A chart has bars or lines, and never both.
    struct Bar
    {
        QString name;
        QString series; ///< Bars of one name follow one another, and each series has its colour.
        std::optional<double> value;
        Range range;
        QString text; ///< Stands beside it.
    };

    QString title;
    QString subtitle; ///< Follows the title, in quieter type.
    QString note;     ///< A sentence under the title, for what the curve would otherwise leave puzzling.
    QString xTitle;
    QString yTitle; ///< Optional.
    Scale yScale = Scale::Linear;
    std::optional<Range> xRange;  ///< What the axis must span at least. Equal ranges line charts up.
    std::optional<Range> xLimits; ///< What the axis spans exactly. What lies outside is cut off.
    std::optional<Range> yLimits;
    std::vector<Line> lines;
    std::vector<Bar> bars; ///< Their axis has the scale `yScale`.
    std::vector<Marker> markers;
    bool legend = false;
    QString emptyText;   ///< Shown while no line has a point.
    QString explanation; ///< One sentence on how to read it.

    [[nodiscard]] bool isEmpty() const
    {
        for (const Line& line : lines) {
            if (!line.points.isEmpty())
                return false;
        }
        return bars.empty();
    }
};

} // namespace plateau
