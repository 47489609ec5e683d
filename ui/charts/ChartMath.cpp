#include "ui/charts/ChartMath.h"

#include <QLocale>

#include <algorithm>
#include <cmath>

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

QString tickText(double value, double step, ChartData::Scale scale)
{
    if (scale == ChartData::Scale::Log)
        return chartNumber(std::pow(10.0, value));
    if (scale == ChartData::Scale::Percent)
        return tickText(value * 100, step * 100, ChartData::Scale::Linear) + QLocale().percent();
    if (step < 1e-5 || step > 1e8)
        return QLocale().toString(value, 'g', 6);
    return QLocale().toString(value, 'f', std::max(0, int(-std::floor(std::log10(step) + 1e-9))));
}

} // namespace

double ChartAxis::position(double value) const
{
    if (!log)
        return value;
    return value > 0 ? std::max(low, std::log10(value)) : low;
}

ChartAxis makeAxis(ChartData::Range range, int steps, ChartData::Scale scale, bool widen)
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
        axis.ticks.push_back({double(i) * step, tickText(double(i) * step, step, scale)});
    return axis;
}

std::vector<qsizetype> thinPoints(const QList<QPointF>& points, qsizetype limit)
{
    std::vector<qsizetype> finite;
    for (qsizetype i = 0; i < points.size(); ++i) {
        if (std::isfinite(points[i].x()) && std::isfinite(points[i].y()))
            finite.push_back(i);
    }
    const qsizetype count = std::ssize(finite);
    if (count <= limit)
        return finite;

    const qsizetype buckets = std::max<qsizetype>(1, (limit - 2) / 2);
    const auto lower = [&](qsizetype a, qsizetype b) { return points[a].y() < points[b].y(); };
    std::vector<qsizetype> kept{finite.front()};
    for (qsizetype bucket = 0; bucket < buckets; ++bucket) {
        const auto [dip, peak] = std::minmax_element(finite.begin() + count * bucket / buckets,
                                                     finite.begin() + count * (bucket + 1) / buckets, lower);
        kept.push_back(std::min(*dip, *peak));
        kept.push_back(std::max(*dip, *peak));
    }
    kept.push_back(finite.back());
    kept.erase(std::unique(kept.begin(), kept.end()), kept.end());
    return kept;
}

void placeLabels(std::span<LabelSlot> labels, double left, double right)
{
    constexpr double gap = 3;
    for (std::size_t i = 0; i < labels.size(); ++i) {
        LabelSlot& label = labels[i];
        label.left = std::max(left, std::min(label.left, right - label.width));
        const auto touches = [&](const LabelSlot& other) {
            return other.row == label.row && other.left < label.left + label.width + gap &&
                   label.left < other.left + other.width + gap;
        };
        label.row = 0;
        while (std::ranges::any_of(labels.first(i), touches))
            ++label.row;
    }
}

} // namespace plateau
