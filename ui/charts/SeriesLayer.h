#pragma once

#include "ui/charts/ChartMath.h"

#include <QGraphicsScene>

class QAbstractSeries;
class QAreaSeries;
class QChart;
class QValueAxis;
class QXYSeries;

namespace plateau {

/// Draws lines, bands and points with Qt Charts, into any painter and with no view. It is given no text,
/// because Qt Charts reads all text as HTML.
class SeriesLayer
{
public:
    SeriesLayer();

    /// Lines must have their colours, and be thinned.
    void setLines(const std::vector<ChartData::Line>& lines, const ChartAxis& x, const ChartAxis& y);
    void paint(QPainter& painter, const QRectF& plot);

    [[nodiscard]] static QPen pen(const ChartData::Line& line);

private:
    struct Entry
    {
        bool scatter = false;
        QXYSeries* series = nullptr;
        QAreaSeries* band = nullptr;
    };

    void makeSeries(const std::vector<ChartData::Line>& lines);
    void attach(QAbstractSeries* series);

    QGraphicsScene m_scene;
    QChart* m_chart;
    QValueAxis* m_x;
    QValueAxis* m_y;
    std::vector<Entry> m_entries;
};

} // namespace plateau
