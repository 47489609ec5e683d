#include "ui/charts/SeriesLayer.h"

#include <QAreaSeries>
#include <QChart>
#include <QGraphicsLayout>
#include <QLineSeries>
#include <QPainter>
#include <QScatterSeries>
#include <QValueAxis>

#include <cmath>

namespace plateau {

SeriesLayer::SeriesLayer()
    : m_chart(new QChart)
    , m_x(new QValueAxis(m_chart))
    , m_y(new QValueAxis(m_chart))
{
    m_scene.setItemIndexMethod(QGraphicsScene::NoIndex);
    m_scene.addItem(m_chart);
    m_chart->setBackgroundVisible(false);
    m_chart->legend()->hide();
    m_chart->addAxis(m_x, Qt::AlignBottom);
    m_chart->addAxis(m_y, Qt::AlignLeft);
    m_x->hide();
    m_y->hide();
}

QPen SeriesLayer::pen(const ChartData::Line& line)
{
    if (line.style == ChartData::Style::Dashed)
        return {line.colour, 1.5, Qt::DashLine, Qt::FlatCap};
    return {line.colour, 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin};
}

void SeriesLayer::attach(QAbstractSeries* series)
{
    m_chart->addSeries(series);
    series->attachAxis(m_x);
    series->attachAxis(m_y);
}

void SeriesLayer::makeSeries(const std::vector<ChartData::Line>& lines)
{
    m_chart->removeAllSeries();
    m_entries.assign(lines.size(), {});
    // Bands go in first, to lie under every line.
    for (Entry& entry : m_entries) {
        entry.band = new QAreaSeries;
        entry.band->setUpperSeries(new QLineSeries(entry.band));
        entry.band->setLowerSeries(new QLineSeries(entry.band));
        attach(entry.band);
        entry.band->setPen(Qt::NoPen);
    }
    for (std::size_t i = 0; i < lines.size(); ++i) {
        Entry& entry = m_entries[i];
        entry.scatter = lines[i].style == ChartData::Style::Points;
        if (entry.scatter) {
            auto* scatter = new QScatterSeries;
            scatter->setMarkerSize(5);
            entry.series = scatter;
        } else {
            entry.series = new QLineSeries;
        }
        attach(entry.series);
    }
}

void SeriesLayer::setLines(const std::vector<ChartData::Line>& lines, const ChartAxis& x, const ChartAxis& y)
{
    const auto fits = [](const ChartData::Line& line, const Entry& entry) {
        return entry.scatter == (line.style == ChartData::Style::Points);
    };
    if (!std::ranges::equal(lines, m_entries, fits))
        makeSeries(lines);

    // Series get shares of the axes, so Qt Charts never meets a range too narrow for it, or the log of zero.
    m_x->setRange(0, 1);
    m_y->setRange(0, 1);
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const ChartData::Line& line = lines[i];
        QList<QPointF> middle;
        QList<QPointF> lower;
        QList<QPointF> upper;
        for (qsizetype k = 0; k < line.points.size(); ++k) {
            const double across = x.share(line.points[k].x());
            middle.append({across, y.share(line.points[k].y())});
            if (!line.band.empty()) {
                lower.append({across, y.share(line.band[k].low)});
                upper.append({across, y.share(line.band[k].high)});
            }
        }
        const Entry& entry = m_entries[i];
        QColor wash = line.colour;
        wash.setAlpha(entry.scatter ? 170 : 44);
        entry.series->setPen(entry.scatter ? QPen(Qt::transparent) : pen(line));
        entry.series->setBrush(wash);
        entry.series->replace(middle);
        entry.band->setBrush(wash);
        entry.band->lowerSeries()->replace(lower);
        entry.band->upperSeries()->replace(upper);
        entry.band->setVisible(!lower.isEmpty());
    }
}

void SeriesLayer::paint(QPainter& painter, const QRectF& plot)
{
    const QRectF whole(0, 0, plot.right() + 8, plot.bottom() + 8);
    m_chart->setGeometry(whole);
    m_chart->setPlotArea(plot);
    m_chart->layout()->activate();
    // Qt Charts fills a dashed line with whatever brush the painter has.
    painter.setBrush(Qt::NoBrush);
    m_scene.render(&painter, whole, whole);
}

} // namespace plateau
