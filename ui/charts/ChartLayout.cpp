// The half of ChartPainter that decides where things go.
#include "ui/charts/ChartPainter.h"
#include "ui/widgets/Theme.h"

#include <QFontInfo>
#include <QFontMetricsF>

#include <cmath>
#include <limits>

namespace plateau {

namespace {

constexpr double chartMargin = 14;

struct Extent
{
    ChartData::Range range{std::numeric_limits<double>::infinity(), -std::numeric_limits<double>::infinity()};
    bool positiveOnly = false;

    void add(double value)
    {
        if (!positiveOnly || value > 0)
            range = {std::min(range.low, value), std::max(range.high, value)};
    }
};

ChartData::Range acrossRange(const ChartData& data)
{
    Extent extent;
    for (const ChartData::Line& line : data.lines) {
        for (const QPointF& point : line.points)
            extent.add(point.x());
    }
    for (const ChartData::Marker& marker : data.markers)
        extent.add(marker.x);
    if (data.xRange) {
        extent.add(data.xRange->low);
        extent.add(data.xRange->high);
    }
    return extent.range;
}

ChartData::Range upRange(const ChartData& data)
{
    Extent extent{.positiveOnly = data.yScale == ChartData::Scale::Log};
    for (const ChartData::Line& line : data.lines) {
        for (const QPointF& point : line.points)
            extent.add(point.y());
        for (const ChartData::Range& interval : line.band) {
            extent.add(interval.low);
            extent.add(interval.high);
        }
    }
    if (data.yScale == ChartData::Scale::Linear && extent.range.low < extent.range.high * 0.8)
        extent.add(0);
    return extent.range;
}

} // namespace

void ChartPainter::prepare(const ChartData& data, const QSizeF& size, const QPalette& palette,
                           const QFont& font)
{
    m_size = size;
    m_palette = palette;
    // Sizes in pixels come out the same on a screen and in a file of any resolution.
    const int pixels = QFontInfo(font).pixelSize();
    m_titleFont = m_font = m_smallFont = font;
    m_font.setPixelSize(pixels);
    m_smallFont.setPixelSize(std::max(10, pixels * 11 / 12));
    m_titleFont.setPixelSize(pixels * 7 / 6);
    m_titleFont.setWeight(QFont::DemiBold);
    adopt(data);
    layOut();
    m_series.setLines(m_data.lines, m_x, m_y);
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
    std::erase_if(m_data.markers, [](const ChartData::Marker& marker) { return !std::isfinite(marker.x); });
    for (ChartData::Marker& marker : m_data.markers) {
        if (!marker.colour.isValid())
            marker.colour = theme::colour(marker.strong ? theme::Tone::Good : theme::Tone::Quiet, m_palette);
    }
}

void ChartPainter::layOut()
{
    const QFontMetricsF small(m_smallFont);
    const double row = std::ceil(small.height()) + 4;
    const double right = m_size.width() - chartMargin;
    const bool titled = !m_data.title.isEmpty() || !m_data.subtitle.isEmpty();
    m_title = {chartMargin, 10, right - chartMargin, titled ? QFontMetricsF(m_titleFont).height() + 2 : 0};
    double top = m_title.bottom() + 4;

    m_legend.clear();
    if (m_data.legend && !m_data.isEmpty()) {
        double left = chartMargin;
        for (const ChartData::Line& line : m_data.lines) {
            const double wanted = line.name.isEmpty() ? 0 : small.horizontalAdvance(line.name) + 38;
            const double width = std::min(wanted, m_title.width());
            if (left + width > right) {
                if (top + 2 * row > m_size.height() * 0.4)
                    break;
                left = chartMargin;
                top += row;
            }
            m_legend.emplace_back(left, top, width, row);
            left += width;
        }
        top += row;
    }

    const double bottom = std::floor(m_size.height() - 8 - row * (m_data.xTitle.isEmpty() ? 1 : 1.8));
    m_y = makeAxis(upRange(m_data), std::clamp(int((bottom - top) / (row * 1.7)), 2, 8), m_data.yScale, true);
    // A least width lines up charts that stand above each other.
    double ticksWidth = small.horizontalAdvance("100%");
    for (const ChartAxis::Tick& tick : m_y.ticks)
        ticksWidth = std::max(ticksWidth, small.horizontalAdvance(tick.text));
    const double left = std::ceil(chartMargin + ticksWidth + 6 + (m_data.yTitle.isEmpty() ? 0 : row));
    m_plot = {left, 0, std::max(right - 4 - left, 1.0), 1};
    m_x = makeAxis(acrossRange(m_data), std::clamp(int(m_plot.width() / (row * 3.2)), 2, 10),
                   ChartData::Scale::Linear, false);

    // Flags stand above the plot, where they hide no curve.
    std::vector<LabelSlot> flags;
    for (const ChartData::Marker& marker : m_data.markers) {
        const double width = std::min(small.horizontalAdvance(marker.name) + 14, m_plot.width());
        flags.push_back({toPixel({marker.x, 0}).x() - width / 2, width});
    }
    placeLabels(flags, left, right);
    const int room = std::max(1, int((bottom - top) / 2 / (row + 2)));
    int rows = 0;
    m_flags.clear();
    for (const LabelSlot& flag : flags) {
        m_flags.push_back(flag.row < room ? QRectF(flag.left, top + flag.row * (row + 2), flag.width, row)
                                          : QRectF());
        rows = std::clamp(flag.row + 1, rows, room);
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
