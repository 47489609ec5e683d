#pragma once

#include "ui/charts/SeriesLayer.h"

#include <QFont>
#include <QPalette>

namespace plateau {

/// Lays a chart out and draws it, alike for the screen and for a file. It draws no background.
class ChartPainter
{
public:
    /// Call again after any of these changes.
    void prepare(const ChartData& data, const QSizeF& size, const QPalette& palette, const QFont& font);
    void paint(QPainter& painter);
    /// Draws a cursor at `x`, with the values there.
    void paintValues(QPainter& painter, double x) const;

    /// The data as drawn: thinned, with every colour set.
    [[nodiscard]] const ChartData& shown() const { return m_data; }
    [[nodiscard]] const QRectF& plot() const { return m_plot; }
    /// The x of the drawn point that is nearest to a pixel column.
    [[nodiscard]] std::optional<double> snap(double pixel) const;
    /// A line of text for `x`, and one for each curve that reaches it.
    [[nodiscard]] QStringList valuesAt(double x) const;

private:
    void adopt(const ChartData& data);
    void layOut();
    [[nodiscard]] QPointF toPixel(const QPointF& point) const;
    void paintTitle(QPainter& painter) const;
    void paintLegend(QPainter& painter) const;
    void paintAxes(QPainter& painter) const;
    void paintMarkers(QPainter& painter) const;
    void paintEmpty(QPainter& painter) const;

    ChartData m_data;
    QSizeF m_size;
    QPalette m_palette;
    QFont m_titleFont;
    QFont m_font;
    QFont m_smallFont;
    QRectF m_title;
    QRectF m_plot;
    std::vector<QRectF> m_legend; ///< For each line that has room.
    std::vector<QRectF> m_flags;  ///< For each marker; null where there is no room.
    ChartAxis m_x;
    ChartAxis m_y;
    SeriesLayer m_series;
};

} // namespace plateau
