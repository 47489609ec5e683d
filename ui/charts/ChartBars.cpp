#include "ui/charts/ChartPainter.h"

#include "core/wording/Phrases.h"
#include "ui/widgets/Theme.h"

#include <QCoreApplication>
#include <QPainter>

namespace plateau {
namespace {

double widestOf(const QFontMetricsF& metrics, std::span<const ChartData::Bar> bars,
                QString ChartData::Bar::* part)
{
    double width = 0;
    for (const ChartData::Bar& bar : bars)
        width = std::max(width, metrics.horizontalAdvance(bar.*part));
    return width;
}

ChartAxis axisOfBars(std::span<const ChartData::Bar> bars, ChartData::Scale scale, int steps)
{
    ChartData::Range range = bars.front().range;
    for (const ChartData::Bar& bar : bars)
        range = {std::min(range.low, bar.range.low), std::max(range.high, bar.range.high)};
    if (scale == ChartData::Scale::Percent)
        range.low = 0;
    return makeAxis(range, steps, scale, true);
}

} // namespace

int heightForBars(const ChartData& data)
{
    constexpr int frame = 80;
    constexpr int row = 22;
    return frame + row * std::max(3, int(data.bars.size()));
}

/// Each row names its series, so colour is never the only way to tell them apart.
void ChartPainter::paintBars(QPainter& painter) const
{
    constexpr double gap = 10;
    const QFontMetricsF metrics(m_smallFont);
    const double line = metrics.height();
    QRectF area(m_title.bottomLeft() + QPointF(0, 6), QPointF(m_title.right(), m_size.height() - line - gap));
    const auto room = std::size_t(std::max(2.0, area.height() / line));
    const std::size_t hidden = m_data.bars.size() > room ? m_data.bars.size() - room + 1 : 0;
    const auto bars = std::span(m_data.bars).first(m_data.bars.size() - hidden);
    const double step = std::min(2.6 * line, area.height() / double(bars.size() + (hidden > 0 ? 1 : 0)));
    area.setHeight(step * double(bars.size() + (hidden > 0 ? 1 : 0)));

    const double names = std::min(widestOf(metrics, bars, &ChartData::Bar::name), area.width() / 4) + gap;
    const double series = std::min(widestOf(metrics, bars, &ChartData::Bar::series), area.width() / 6) + gap;
    const QRectF plot =
        area.adjusted(names + series, 0, -widestOf(metrics, bars, &ChartData::Bar::text) - 2 * gap, 0);
    const ChartAxis axis = axisOfBars(bars, m_data.yScale, int(plot.width() / 60));
    const auto xOf = [&](double value) { return plot.left() + axis.share(value) * plot.width(); };
    const auto write = [&](const QRectF& box, Qt::Alignment alignment, const QString& text,
                           QPalette::ColorRole role) {
        painter.setPen(m_palette.color(role));
        painter.drawText(box, int(alignment | Qt::AlignVCenter) | Qt::TextSingleLine,
                         metrics.elidedText(text, Qt::ElideRight, box.width() + 1));
    };
    const QColor faint = theme::mix(m_palette.base().color(), m_palette.text().color(), 0.12);
    for (const ChartAxis::Tick& tick : axis.ticks) {
        const double x = xOf(tick.position);
        painter.setPen(faint);
        painter.drawLine(QPointF(x, plot.top()), QPointF(x, plot.bottom()));
        write({x - 40, plot.bottom() + 2, 80, line}, Qt::AlignHCenter, tick.text, QPalette::PlaceholderText);
    }

    QStringList seen;
    for (std::size_t at = 0; at < bars.size(); ++at) {
        const ChartData::Bar& bar = bars[at];
        const QRectF row(area.left(), area.top() + double(at) * step, area.width(), step);
        if (!seen.contains(bar.series))
            seen << bar.series;
        if (at == 0 || bars[at - 1].name != bar.name) {
            write({row.left(), row.top(), names - gap, step}, Qt::AlignLeft, bar.name, QPalette::Text);
            painter.setPen(faint);
            painter.drawLine(row.topLeft(), row.topRight());
        }
        write({row.left() + names, row.top(), series - gap, step}, Qt::AlignLeft, bar.series,
              QPalette::PlaceholderText);
        write({plot.right(), row.top(), row.right() - plot.right(), step}, Qt::AlignRight, bar.text,
              QPalette::Text);
        const QColor colour = theme::classColour(ClassId(seen.indexOf(bar.series)));
        painter.setPen(QPen(colour, 2.5, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(QPointF(xOf(bar.range.low), row.center().y()),
                         QPointF(xOf(bar.range.high), row.center().y()));
        painter.setBrush(colour);
        if (bar.value)
            painter.drawEllipse(QPointF(xOf(*bar.value), row.center().y()), 3, 3);
    }
    if (hidden > 0)
        write({area.left(), area.bottom() - step, area.width(), step}, Qt::AlignLeft,
              QCoreApplication::translate("plateau::ChartPainter", "and %1 more").arg(countText(hidden)),
              QPalette::PlaceholderText);
}

} // namespace plateau
