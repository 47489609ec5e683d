#include "ui/charts/ChartPainter.h"

#include "core/wording/ChartLooks.h"
#include "ui/widgets/Theme.h"

#include <QPainter>
#include <QPainterPath>

namespace plateau {

namespace {

void drawElided(QPainter& painter, const QRectF& rect, Qt::Alignment alignment, const QString& text)
{
    const QString fitted = QFontMetricsF(painter.font()).elidedText(text, Qt::ElideRight, rect.width() + 1);
    painter.drawText(rect, int(alignment | Qt::AlignVCenter) | Qt::TextSingleLine | Qt::TextDontClip, fitted);
}

void drawDot(QPainter& painter, const QPointF& centre, const QColor& fill, const QColor& ring)
{
    painter.setPen(QPen(ring, 1.5));
    painter.setBrush(fill);
    painter.drawEllipse(centre, 4, 4);
}

/// The line's point at `x`, or the last before it; nothing where the line does not reach.
std::optional<qsizetype> pointAt(const ChartData::Line& line, double x)
{
    if (line.points.isEmpty() || x < line.points.first().x() || x > line.points.last().x())
        return std::nullopt;
    const qsizetype index =
        std::ranges::upper_bound(line.points, x, {}, &QPointF::x) - line.points.begin() - 1;
    if (index < 0 || (line.style == ChartData::Style::Points && line.points[index].x() != x))
        return std::nullopt;
    return index;
}

} // namespace

void ChartPainter::paint(QPainter& painter)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    paintTitle(painter);
    painter.setFont(m_smallFont);
    if (m_data.isEmpty()) {
        paintEmpty(painter);
    } else if (!m_data.bars.empty()) {
        paintBars(painter);
    } else {
        // Qt Charts fills a dashed line with whatever brush the painter has.
        painter.setBrush(Qt::NoBrush);
        m_scene.render(&painter, QRectF({}, m_size), QRectF({}, m_size));
        paintCaptions(painter);
        paintMarkers(painter);
        const bool hasMarks =
            std::ranges::count(m_data.lines, ChartData::Style::Marks, &ChartData::Line::style) > 0;
        paintLegend(painter);
        for (const ChartData::Line& line : m_data.lines) {
            if (line.points.isEmpty() || !isInPlot(line.points.last()))
                continue;
            if (line.style == ChartData::Style::Marks)
                paintMark(painter, toPixel(line.points.last()), line.look, line.colour);
            // The dot shows the latest value, and a curve that has only one point so far.
            else if (line.style == ChartData::Style::Solid && (!hasMarks || line.points.size() == 1))
                drawDot(painter, toPixel(line.points.last()), line.colour, m_palette.base().color());
        }
    }
    painter.restore();
}

void ChartPainter::paintTitle(QPainter& painter) const
{
    painter.setFont(m_titleFont);
    painter.setPen(m_palette.text().color());
    drawElided(painter, m_title, Qt::AlignLeft, m_data.title);
    const double used = QFontMetricsF(m_titleFont).horizontalAdvance(m_data.title) + 7;
    painter.setFont(m_font);
    painter.setPen(m_palette.placeholderText().color());
    if (used < m_title.width())
        drawElided(painter, m_title.adjusted(used, 1, 0, 1), Qt::AlignLeft, m_data.subtitle);
}

void ChartPainter::paintCaptions(QPainter& painter) const
{
    painter.setPen(m_palette.text().color());
    painter.drawText(m_note, Qt::TextWordWrap | Qt::TextDontClip, m_data.note);
    const QFontMetricsF small(m_smallFont);
    for (const ChartData::Line& line : m_data.lines) {
        if (line.caption.isEmpty() || line.points.size() < 2)
            continue;
        // It speaks of the latest value, so it stands where the line reaches that. Curves come down to their
        // thresholds, so there is room below, unless the axis is in the way.
        auto from = line.points.end() - 1;
        while (from != line.points.begin() && (from - 1)->y() == from->y())
            --from;
        QRectF box(toPixel(*from) + QPointF(0, 3),
                   QSizeF(small.horizontalAdvance(line.caption), small.height()));
        box.moveLeft(std::max(m_plot.left(), std::min(box.left() + 6, m_plot.right() - box.width())));
        if (box.bottom() > m_plot.bottom() + 3)
            box.moveBottom(box.top() - 4);
        painter.setPen(line.colour);
        drawElided(painter, box, Qt::AlignLeft, line.caption);
    }
}

bool ChartPainter::isInPlot(const QPointF& point) const
{
    return m_plot.adjusted(-1, -1, 1, 1).contains(toPixel(point));
}

void ChartPainter::paintMark(QPainter& painter, const QPointF& centre, int look, const QColor& colour) const
{
    const MarkShape shape = shapeOf(look);
    const double radius = 4.5 * m_scale;
    painter.setPen(QPen(colour, 1.5 * m_scale));
    painter.setBrush(shape.isFilled ? colour : m_palette.base().color());
    painter.drawPolygon(QTransform::fromScale(radius, radius).map(shape.outline).translated(centre));
}

void ChartPainter::paintLegend(QPainter& painter) const
{
    for (const auto& [position, entry] : m_legend) {
        const ChartData::Line& line = m_data.lines[position];
        const double unit = entry.height();
        const QPointF start(entry.left(), entry.center().y());
        if (line.style == ChartData::Style::Marks) {
            paintMark(painter, start + QPointF(0.45 * unit, 0), line.look, m_palette.text().color());
        } else if (line.style == ChartData::Style::Points) {
            drawDot(painter, start + QPointF(1.2 * unit, 0), line.colour, line.colour);
        } else {
            painter.setPen(penOf(line));
            painter.drawLine(start, start + QPointF(2.4 * unit, 0));
        }
        painter.setPen(m_palette.placeholderText().color());
        drawElided(painter,
                   entry.adjusted((line.style == ChartData::Style::Marks ? 1.2 : 2.8) * unit, 0, 0, 0),
                   Qt::AlignLeft, line.name.simplified());
    }
}

void ChartPainter::paintMarkers(QPainter& painter) const
{
    for (std::size_t i = 0; i < m_flags.size(); ++i) {
        const ChartData::Marker& marker = m_data.markers[i];
        const double x = toPixel({marker.x, 0}).x();
        painter.setPen(QPen(marker.colour, 1.5, marker.strong ? Qt::SolidLine : Qt::DotLine, Qt::FlatCap));
        painter.drawLine(QPointF(x, m_plot.top()), QPointF(x, m_plot.bottom()));
        if (const QRectF& flag = m_flags[i]; !flag.isNull() && x >= flag.left() && x <= flag.right())
            painter.drawLine(QPointF(x, flag.center().y()), QPointF(x, m_plot.top()));
    }
    for (std::size_t i = 0; i < m_flags.size(); ++i) {
        const ChartData::Marker& marker = m_data.markers[i];
        if (m_flags[i].isNull() || marker.name.isEmpty())
            continue;
        painter.setPen(Qt::NoPen);
        painter.setBrush(marker.strong ? marker.colour
                                       : theme::mix(m_palette.base().color(), marker.colour, 0.2));
        painter.drawRoundedRect(m_flags[i], 4, 4);
        painter.setPen(marker.strong ? theme::textOn(marker.colour) : m_palette.text().color());
        drawElided(painter, m_flags[i].adjusted(5, 0, -5, 0), Qt::AlignHCenter, marker.name);
    }
}

void ChartPainter::paintEmpty(QPainter& painter) const
{
    const QRectF area(m_title.bottomLeft(), QSizeF(m_title.width(), m_size.height() - m_title.bottom() - 10));
    const QRectF column = area.adjusted(area.width() / 12, 0, -area.width() / 12, 0);
    painter.setFont(m_font);
    const int flags = int(Qt::AlignHCenter) | Qt::TextWordWrap;
    const double textHeight = painter.boundingRect(column, flags, m_data.emptyText).height();
    const double sketch = area.height() > textHeight + 64 ? 48 : 0;
    const double top = area.center().y() - (textHeight + sketch) / 2;
    if (sketch > 0) {
        QPainterPath curve({-32, 32});
        curve.cubicTo({-24, 6}, {-12, 2}, {32, 2});
        painter.strokePath(curve.translated(area.center().x(), top),
                           QPen(m_palette.dark().color(), 3, Qt::DotLine, Qt::RoundCap));
    }
    painter.setPen(m_palette.placeholderText().color());
    painter.drawText(QRectF(column.left(), top + sketch, column.width(), textHeight), flags,
                     m_data.emptyText);
}

QStringList ChartPainter::valuesAt(double x) const
{
    QStringList rows{m_data.xTitle.isEmpty() ? chartNumber(x) : m_data.xTitle + ": " + chartNumber(x)};
    for (const ChartData::Line& line : m_data.lines) {
        const auto index = pointAt(line, x);
        if (!index)
            continue;
        QString text = chartNumber(line.points[*index].y(), m_data.yScale);
        if (!line.band.empty()) {
            text += QString(" (%1–%2)")
                        .arg(chartNumber(line.band[*index].low, m_data.yScale),
                             chartNumber(line.band[*index].high, m_data.yScale));
        }
        rows.append(line.name.isEmpty() ? text : line.name.simplified() + ": " + text);
    }
    return rows;
}

void ChartPainter::paintValues(QPainter& painter, double x) const
{
    painter.setRenderHint(QPainter::Antialiasing);
    const double pixel = toPixel({x, 0}).x();
    painter.setPen(m_palette.dark().color());
    painter.drawLine(QPointF(pixel, m_plot.top()), QPointF(pixel, m_plot.bottom()));
    double highest = m_plot.bottom();
    for (const ChartData::Line& line : m_data.lines) {
        if (const auto index = pointAt(line, x)) {
            const QPointF centre = toPixel(line.points[*index]);
            drawDot(painter, centre, line.colour, m_palette.base().color());
            highest = std::min(highest, centre.y());
        }
    }

    painter.setFont(m_smallFont);
    const QString text = valuesAt(x).join('\n');
    QRectF box = painter.boundingRect(QRectF(QPointF(), m_size), Qt::AlignLeft, text).adjusted(0, 0, 16, 10);
    const double left = pixel < m_plot.center().x() ? pixel + 10 : pixel - 10 - box.width();
    box.moveLeft(std::max(2.0, std::min(left, m_size.width() - box.width() - 2)));
    box.moveTop(
        std::max(2.0, highest < m_plot.center().y() ? m_plot.bottom() - box.height() - 6 : m_plot.top()));
    painter.setPen(m_palette.dark().color());
    painter.setBrush(m_palette.toolTipBase());
    painter.drawRoundedRect(box, 6, 6);
    painter.setPen(m_palette.toolTipText().color());
    painter.drawText(box.adjusted(8, 5, 0, 0), Qt::AlignLeft, text);
}

} // namespace plateau
