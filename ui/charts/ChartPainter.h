#pragma once

#include "ui/charts/ChartMath.h"

#include <QFont>
#include <QGraphicsScene>
#include <QPalette>

class QAreaSeries;
class QCategoryAxis;
class QChart;
class QXYSeries;

namespace plateau {

/// The height at which a chart of bars has room for them all.
[[nodiscard]] int heightForBars(const ChartData& data);

/// Lays a chart out and draws it, alike for the screen and for a file. It draws no background.
/// Qt Charts draws the series and axes; the title, legend, marks and cursor are painted over them.
class ChartPainter
{
public:
    ChartPainter();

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
    void makeSeries();
    void fillSeries();
    /// Returns the legend's lower edge.
    double layOutLegend(double top);
    void layOut();
    void layOutFlags(double top, double bottom);
    void showAxis(QCategoryAxis& shown, const ChartAxis& axis, const QString& title) const;
    [[nodiscard]] QPointF toPixel(const QPointF& point) const;
    void paintTitle(QPainter& painter) const;
    void paintCaptions(QPainter& painter) const;
    void paintLegend(QPainter& painter) const;
    void paintMark(QPainter& painter, const QPointF& centre, int look, const QColor& colour) const;
    [[nodiscard]] QPen penOf(const ChartData::Line& line) const;
    [[nodiscard]] bool isInPlot(const QPointF& point) const;
    void paintMarkers(QPainter& painter) const;
    void paintEmpty(QPainter& painter) const;
    void paintBars(QPainter& painter) const;

    ChartData m_data;
    QSizeF m_size;
    QPalette m_palette;
    QFont m_titleFont;
    QFont m_font;
    QFont m_smallFont;
    double m_scale = 1; ///< Of lines and margins, which shrink with a small font.
    std::vector<std::pair<std::size_t, QRectF>> m_legend; ///< The position of a line, and its entry's place.
    QRectF m_title;
    QRectF m_note;
    QRectF m_plot;
    std::vector<QRectF> m_flags; ///< For each marker; null where there is no room.
    ChartAxis m_x;
    ChartAxis m_y;
    QGraphicsScene m_scene;
    QChart* m_chart;
    QCategoryAxis* m_xAxis;
    QCategoryAxis* m_yAxis;
    std::vector<QXYSeries*> m_curves;  ///< For each line.
    std::vector<QAreaSeries*> m_bands; ///< For each line.
};

} // namespace plateau
