// The half of ChartPainter that decides where things go, and tells Qt Charts, which reads all text as HTML.
#include "core/wording/ChartLooks.h"
#include "ui/charts/ChartPainter.h"
#include "ui/widgets/Theme.h"

#include <QAreaSeries>
#include <QCategoryAxis>
#include <QChart>
#include <QFontInfo>
#include <QFontMetricsF>
#include <QGraphicsLayout>
#include <QLegend>
#include <QLineSeries>
#include <QScatterSeries>

#include <cmath>

namespace plateau {

ChartPainter::ChartPainter()
    : m_chart(new QChart)
    , m_xAxis(new QCategoryAxis(m_chart))
    , m_yAxis(new QCategoryAxis(m_chart))
{
    m_scene.setItemIndexMethod(QGraphicsScene::NoIndex);
    m_scene.addItem(m_chart);
    m_chart->setBackgroundVisible(false);
    m_chart->setMargins({});
    m_chart->layout()->setContentsMargins(0, 0, 0, 0);
    m_chart->legend()->hide();
    m_chart->addAxis(m_xAxis, Qt::AlignBottom);
    m_chart->addAxis(m_yAxis, Qt::AlignLeft);
    m_xAxis->setGridLineVisible(false);
    m_yAxis->setLineVisible(false);
    // Qt Charts gets shares of the axes, so it never meets a range too narrow for it, or the log of zero.
    for (QCategoryAxis* axis : {m_xAxis, m_yAxis}) {
        axis->setRange(0, 1);
        axis->setStartValue(-1);
        axis->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
        axis->setTruncateLabels(false);
    }
}

void ChartPainter::prepare(const ChartData& data, const QSizeF& size, const QPalette& palette,
                           const QFont& font)
{
    m_size = size;
    m_palette = palette;
    // Sizes in pixels come out the same on a screen and in a file of any resolution.
    const int pixels = QFontInfo(font).pixelSize();
    m_titleFont = m_font = m_smallFont = font;
    m_font.setPixelSize(pixels);
    m_smallFont.setPixelSize(std::max(std::min(pixels, 10), pixels * 11 / 12));
    m_scale = std::min(1.0, pixels / 13.0);
    m_titleFont.setPixelSize(pixels * 7 / 6);
    m_titleFont.setWeight(QFont::DemiBold);
    adopt(data);
    makeSeries();
    layOut();
    showAxis(*m_xAxis, m_x, m_data.xTitle);
    showAxis(*m_yAxis, m_y, m_data.yTitle);
    m_chart->setPlotArea(m_plot);
    m_chart->resize(size);
    m_chart->layout()->invalidate(); // A new plot area alone does not move the axes.
    m_chart->layout()->activate();
    fillSeries();
}

void ChartPainter::adopt(const ChartData& data)
{
    m_data = data;
    ClassId curves = 0;
    const auto isCurve = [](const ChartData::Line& line) { return line.style != ChartData::Style::Dashed; };
    const bool several = std::ranges::count_if(data.lines, isCurve) > 1;
    for (std::size_t i = 0; i < data.lines.size(); ++i) {
        const ChartData::Line& whole = data.lines[i];
        ChartData::Line& line = m_data.lines[i];
        line.points.clear();
        line.band.clear();
        // A dip and a peak for every three pixels look the same as more, which would take a frame to draw.
        const qsizetype most = whole.style == ChartData::Style::Points
                                   ? 2000
                                   : std::clamp(int(m_size.width()) * 2 / 3, 200, 2000);
        for (const qsizetype k : thinPoints(whole.points, most)) {
            const QPointF point = whole.points[k];
            line.points.append(point);
            if (std::ssize(whole.band) == whole.points.size()) {
                const bool finite = std::isfinite(whole.band[k].high - whole.band[k].low);
                line.band.push_back(finite ? whole.band[k] : ChartData::Range{point.y(), point.y()});
            }
        }
        if (line.colour.isValid())
            continue;
        if (!isCurve(line))
            line.colour = theme::colour(theme::Tone::Warning, m_palette);
        else
            line.colour =
                several ? theme::classColour(curves++) : theme::colour(theme::Tone::Accent, m_palette);
    }
    std::erase_if(m_data.markers, [this](const ChartData::Marker& marker) {
        const auto& limits = m_data.xLimits;
        return !std::isfinite(marker.x) || (limits && (marker.x < limits->low || marker.x > limits->high));
    });
    for (ChartData::Marker& marker : m_data.markers) {
        if (!marker.colour.isValid())
            marker.colour = theme::colour(marker.strong ? theme::Tone::Good : theme::Tone::Quiet, m_palette);
    }
}

void ChartPainter::makeSeries()
{
    const auto scatters = [](const ChartData::Line& line) { return line.style == ChartData::Style::Points; };
    const auto isScatter = [](QXYSeries* curve) { return curve->type() == QXYSeries::SeriesTypeScatter; };
    if (!std::ranges::equal(m_data.lines, m_curves, {}, scatters, isScatter)) {
        m_chart->removeAllSeries();
        m_bands.clear();
        m_curves.clear();
        const auto add = [&](auto* series) {
            m_chart->addSeries(series);
            series->attachAxis(m_xAxis);
            series->attachAxis(m_yAxis);
            return series;
        };
        // Bands go in first, to lie under every line.
        while (m_bands.size() < m_data.lines.size()) {
            auto* band = new QAreaSeries;
            band->setUpperSeries(new QLineSeries(band));
            band->setLowerSeries(new QLineSeries(band));
            m_bands.push_back(add(band));
        }
        for (const ChartData::Line& line : m_data.lines)
            m_curves.push_back(
                add(scatters(line) ? static_cast<QXYSeries*>(new QScatterSeries) : new QLineSeries));
    }
    const auto bands =
        std::ranges::count_if(m_data.lines, [](const ChartData::Line& line) { return !line.band.empty(); });
    for (std::size_t i = 0; i < m_curves.size(); ++i) {
        const ChartData::Line& line = m_data.lines[i];
        QColor wash = line.colour;
        wash.setAlpha(scatters(line) ? 170 : bands > 2 ? 24 : 44);
        m_curves[i]->setPen(scatters(line) ? QPen(Qt::transparent) : penOf(line));
        m_curves[i]->setBrush(wash);
        m_curves[i]->setMarkerSize(5);
        m_bands[i]->setPen(Qt::NoPen);
        m_bands[i]->setBrush(wash);
    }
}

QPen ChartPainter::penOf(const ChartData::Line& line) const
{
    if (line.style == ChartData::Style::Dashed)
        return {line.colour, 1.5 * m_scale, Qt::DashLine, Qt::FlatCap};
    QPen pen(line.colour, 2 * m_scale, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin);
    if (const QList<qreal> dashes = dashesOf(line.look); !dashes.isEmpty()) {
        pen.setDashPattern(dashes);
        pen.setCapStyle(Qt::FlatCap);
    }
    return pen;
}

void ChartPainter::fillSeries()
{
    for (std::size_t i = 0; i < m_curves.size(); ++i) {
        const ChartData::Line& line = m_data.lines[i];
        QList<QPointF> middle;
        QList<QPointF> lower;
        QList<QPointF> upper;
        for (qsizetype k = 0; k < line.points.size(); ++k) {
            const double across = m_x.share(line.points[k].x());
            middle.append({across, m_y.share(line.points[k].y())});
            if (!line.band.empty()) {
                lower.append({across, m_y.share(line.band[k].low)});
                upper.append({across, m_y.share(line.band[k].high)});
            }
        }
        m_curves[i]->replace(middle);
        m_bands[i]->lowerSeries()->replace(lower);
        m_bands[i]->upperSeries()->replace(upper);
    }
}

void ChartPainter::showAxis(QCategoryAxis& shown, const ChartAxis& axis, const QString& title) const
{
    for (const QString& text : shown.categoriesLabels())
        shown.remove(text);
    for (const ChartAxis::Tick& tick : axis.ticks)
        shown.append(tick.text, std::clamp((tick.position - axis.low) / (axis.high - axis.low), 0.0, 1.0));
    shown.setTitleText(title.toHtmlEscaped());
    shown.setTitleFont(m_smallFont);
    shown.setTitleBrush(m_palette.placeholderText());
    shown.setLabelsFont(m_smallFont);
    shown.setLabelsBrush(m_palette.placeholderText());
    shown.setGridLinePen(theme::mix(m_palette.base().color(), m_palette.text().color(), 0.09));
    shown.setLinePen(theme::mix(m_palette.base().color(), m_palette.text().color(), 0.3));
}

/// It takes as many rows as it needs, as Qt Charts' own legend leaves names out. The marks begin a new row.
double ChartPainter::layOutLegend(double top)
{
    m_legend.clear();
    const QFontMetricsF small(m_smallFont);
    QRectF entry(m_title.left(), top, 0, std::ceil(small.height()) + 1);
    for (std::size_t at = 0; m_data.legend && at < m_data.lines.size(); ++at) {
        const ChartData::Line& line = m_data.lines[at];
        const bool isMark = line.style == ChartData::Style::Marks;
        const auto earlier = std::span(m_data.lines).first(at);
        if (line.name.isEmpty() ||
            (isMark && std::ranges::count(earlier, line.name, &ChartData::Line::name) > 0))
            continue;
        const double width = (isMark ? 1.2 : 2.8) * entry.height() + small.horizontalAdvance(line.name);
        const bool startsMarks = isMark && at > 0 && earlier.back().style != line.style;
        if (!m_legend.empty() && (startsMarks || entry.left() + width > m_title.right()))
            entry.moveTopLeft({m_title.left(), entry.bottom()});
        entry.setWidth(std::min(width, m_title.width()));
        m_legend.emplace_back(at, entry);
        entry.translate(width + 0.8 * entry.height(), 0);
    }
    return m_legend.empty() ? top : entry.bottom();
}

void ChartPainter::layOut()
{
    const QFontMetricsF small(m_smallFont);
    const double row = std::ceil(small.height()) + 4;
    const double chartMargin = 14 * m_scale * m_scale;
    const double right = m_size.width() - chartMargin;
    const bool titled = !m_data.title.isEmpty() || !m_data.subtitle.isEmpty();
    m_title = {chartMargin, 10 * m_scale * m_scale, right - chartMargin,
               titled ? QFontMetricsF(m_titleFont).height() + 2 : 0};
    m_note = {m_title.bottomLeft(), QSizeF(m_title.width(), 0)};
    if (!m_data.note.isEmpty())
        m_note.setHeight(std::ceil(small.boundingRect(m_note, Qt::TextWordWrap, m_data.note).height()));
    const double top = layOutLegend(m_note.bottom() + 4);
    const double bottom = std::floor(m_size.height() - 8 - row * (m_data.xTitle.isEmpty() ? 1 : 1.8));
    const auto [across, up] = chartExtents(m_data);
    m_y = makeAxis(up, std::clamp(int((bottom - top) / (row * 1.3)), 3, 8), m_data.yScale, !m_data.yLimits);
    // A least width lines up charts that stand above each other.
    double ticksWidth = small.horizontalAdvance("100%");
    for (const ChartAxis::Tick& tick : m_y.ticks)
        ticksWidth = std::max(ticksWidth, small.horizontalAdvance(tick.text));
    const double left = std::ceil(chartMargin + ticksWidth + 6 + (m_data.yTitle.isEmpty() ? 0 : row));
    m_plot = {left, 0, std::max(right - 8 - left, 1.0), 1};
    m_x = makeAxis(across, std::clamp(int(m_plot.width() / (row * 3.2)), 4, 10), ChartData::Scale::Linear,
                   false);

    layOutFlags(top, bottom);
}

/// Flags stand above the plot, where they hide no curve.
void ChartPainter::layOutFlags(double top, double bottom)
{
    const QFontMetricsF small(m_smallFont);
    const double row = std::ceil(small.height()) + 4;
    const double left = m_plot.left();
    const double right = m_title.right();
    // If they need more rows than there is room for, all are cut shorter: none is left out.
    const int room = std::max(1, int((bottom - top) / 3 / (row + 2)));
    std::vector<LabelSlot> flags;
    const auto rowsUsed = [&] {
        return flags.empty() ? 0 : std::ranges::max(flags, {}, &LabelSlot::row).row + 1;
    };
    for (double widest = m_plot.width(); flags.empty() || rowsUsed() > room; widest *= 0.8) {
        flags.clear();
        for (const ChartData::Marker& marker : m_data.markers) {
            const double width =
                std::min(small.horizontalAdvance(marker.name) + 14, marker.strong ? m_plot.width() : widest);
            if (!marker.name.isEmpty())
                flags.push_back({toPixel({marker.x, 0}).x() - width / 2, width});
        }
        placeLabels(flags, left, right);
        if (widest < 4 * row || flags.empty())
            break;
    }
    // Flags that stand too close even so become a key, in the order and the colours of their lines.
    if (rowsUsed() > room) {
        std::vector<std::pair<const ChartData::Marker*, LabelSlot*>> order;
        for (const ChartData::Marker& marker : m_data.markers) {
            if (!marker.name.isEmpty())
                order.emplace_back(&marker, &flags[order.size()]);
        }
        std::ranges::stable_sort(order, {}, [](const auto& each) { return each.first->x; });
        for (double widest = right - left; rowsUsed() > room && widest > 1; widest *= 0.8) {
            LabelSlot next{left, 0, 0};
            for (const auto& [marker, flag] : order) {
                next.width = std::min(small.horizontalAdvance(marker->name) + 14, widest);
                if (next.left + next.width > right && next.left > left)
                    next = {left, next.width, next.row + 1};
                *flag = next;
                next.left += next.width * 1.03;
            }
        }
    }
    const int rows = rowsUsed();
    m_flags.clear();
    for (auto flag = flags.begin(); const ChartData::Marker& marker : m_data.markers) {
        m_flags.push_back(marker.name.isEmpty()
                              ? QRectF()
                              : QRectF(flag->left, top + flag->row * (row + 2), flag->width, row));
        flag += marker.name.isEmpty() ? 0 : 1;
    }
    m_plot.setTop(std::ceil(top + std::max(rows * (row + 2), row / 2 + 2)));
    m_plot.setBottom(std::max(bottom, m_plot.top() + 1));
}

QPointF ChartPainter::toPixel(const QPointF& point) const
{
    return {m_plot.left() + m_x.share(point.x()) * m_plot.width(),
            m_plot.bottom() - m_y.share(point.y()) * m_plot.height()};
}

std::optional<double> ChartPainter::snap(double pixel) const
{
    const double wanted = m_x.low + (pixel - m_plot.left()) / m_plot.width() * (m_x.high - m_x.low);
    std::optional<double> best;
    for (const ChartData::Line& line : m_data.lines) {
        for (const QPointF& point : line.points) {
            if (!best || std::abs(point.x() - wanted) < std::abs(*best - wanted))
                best = point.x();
        }
    }
    return best;
}

} // namespace plateau
