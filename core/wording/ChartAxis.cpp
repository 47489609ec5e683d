#include "core/wording/ChartAxis.h"

#include "core/wording/Phrases.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace plateau {

namespace {

double roundStep(double least)
{
    const double power = std::pow(10.0, std::floor(std::log10(least)));
    for (const double factor : {1.0, 2.0, 5.0}) {
        if (factor * power >= least * (1 - 1e-9))
            return factor * power;
    }
    return 10 * power;
}

QString tickText(double value, double step, ChartData::Scale scale, const QLocale& locale)
{
    if (scale == ChartData::Scale::Log)
        return chartNumber(std::pow(10.0, value));
    if (scale == ChartData::Scale::Percent)
        return tickText(value * 100, step * 100, ChartData::Scale::Linear, locale) + locale.percent();
    if (step < 1e-5 || step > 1e8)
        return locale.toString(value, 'g', 6);
    return locale.toString(value, 'f', std::max(0, int(-std::floor(std::log10(step) + 1e-9))));
}

} // namespace

double ChartAxis::position(double value) const
{
    if (!log)
        return value;
    return value > 0 ? std::max(low, std::log10(value)) : low;
}

ChartAxis makeAxis(ChartData::Range range, int steps, ChartData::Scale scale, bool widen,
                   const QLocale& locale)
{
    ChartAxis axis{range.low, range.high, scale == ChartData::Scale::Log};
    if (axis.log) {
        axis.low = std::log10(range.low);
        axis.high = std::log10(range.high);
    }
    if (!std::isfinite(axis.high - axis.low)) {
        axis.low = 0;
        axis.high = 1;
    }
    if (axis.high - axis.low <= std::abs(axis.high) * 1e-9 + 1e-100) {
        const double margin = std::abs(axis.high) < 1e-99 ? 1 : std::abs(axis.high) / 10;
        axis.low -= range.low == 0 ? 0 : margin;
        axis.high += margin;
    }
    if (scale == ChartData::Scale::Percent && range.high <= 1)
        axis.high = std::min(axis.high, 1.0);

    double step = roundStep((axis.high - axis.low) / std::max(steps, 1));
    if (axis.log)
        step = std::max(step, 1.0);
    constexpr double slack = 1e-9;
    if (widen) {
        axis.low = std::floor(axis.low / step + slack) * step;
        axis.high = std::max(std::ceil(axis.high / step - slack) * step, axis.low + step);
    }
    const auto last = std::llround(std::floor(axis.high / step + slack));
    for (auto i = std::llround(std::ceil(axis.low / step - slack)); i <= last; ++i)
        axis.ticks.push_back({double(i) * step, tickText(double(i) * step, step, scale, locale)});
    return axis;
}

std::pair<ChartData::Range, ChartData::Range> chartExtents(const ChartData& data)
{
    constexpr double infinity = std::numeric_limits<double>::infinity();
    ChartData::Range across = data.xRange.value_or(ChartData::Range{infinity, -infinity});
    ChartData::Range up{infinity, -infinity};
    const auto add = [&](ChartData::Range& range, double value) {
        if (&range == &across || data.yScale != ChartData::Scale::Log || value > 0)
            range = {std::min(range.low, value), std::max(range.high, value)};
    };
    for (const ChartData::Line& line : data.lines) {
        for (const QPointF& point : line.points) {
            add(across, point.x());
            add(up, point.y());
        }
        for (const ChartData::Range& interval : line.band) {
            add(up, interval.low);
            add(up, interval.high);
        }
    }
    for (const ChartData::Marker& marker : data.markers)
        add(across, marker.x);
    if (data.yScale == ChartData::Scale::Linear && up.low < up.high * 0.8)
        add(up, 0);
    return {data.xLimits.value_or(across), data.yLimits.value_or(up)};
}

} // namespace plateau
